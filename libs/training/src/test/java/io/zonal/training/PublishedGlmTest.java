package io.zonal.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.zonal.api.Vectors;
import io.zonal.api.core.Ensemble;
import io.zonal.api.data.RowTags;
import io.zonal.model.ExponentialFamily;
import io.zonal.model.IndexModel;
import io.zonal.testkit.TestCore;
import io.zonal.validation.Folds;
import io.zonal.validation.RowSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Without a penalty, the linear model is the generalised linear model of the textbooks. */
class PublishedGlmTest {
    private static IndexModel fitted(
            double[][] columns, List<Variable> variables, double[] labels, RowTags tags, ExponentialFamily family) {
        TrainingRows rows = new TrainingRows(
                new RowSet(columns, labels, tags), Folds.independent(labels.length, 0), variables, 0, TestCore.get());
        Task task = new Task(rows, List.of(new Response(new Target(labels, 0), family, tags)));
        Ensemble ensemble = Learners.ridge(task, Architectures.linear(task, 0), List.of(Folds.ALL));
        return new IndexModels(ensemble.members().get(0), Folds.ALL, true, task).of(0);
    }

    private static double eta(IndexModel model, double... values) {
        return model.eta(model.indices().at(values))[0];
    }

    /** Bliss's beetles, as in Dobson's Introduction to Generalized Linear Models: the log odds are -60.72 + 34.27 dose. */
    @Test
    void logisticRegression() {
        double[] doses = {1.6907, 1.7242, 1.7552, 1.7842, 1.8113, 1.8369, 1.8610, 1.8839};
        double[] beetles = {59, 60, 62, 56, 63, 59, 62, 60};
        double[] killed = {6, 13, 18, 28, 52, 53, 61, 60};
        IndexModel model = fitted(
                new double[][] {doses},
                List.of(new Variable(0, 0)),
                IntStream.range(0, 8).mapToDouble(i -> killed[i] / beetles[i]).toArray(),
                RowTags.none().with(RowTags.Kind.WEIGHT, Vectors.scaled(8 / 481.0, beetles)),
                ExponentialFamily.BINOMIAL);

        assertThat(eta(model, 1) - eta(model, 0)).isCloseTo(34.27, within(0.02));
        assertThat(eta(model, 0)).isCloseTo(-60.72, within(0.04));
    }

    /** Dobson's table of outcomes by treatments. Its fitted counts are the products of its margins over its total. */
    @Test
    void poissonRegressionOnLevels() {
        IndexModel model = fitted(
                new double[][] {{0, 1, 2, 0, 1, 2, 0, 1, 2}, {0, 0, 0, 1, 1, 1, 2, 2, 2}},
                List.of(new Variable(0, 4), new Variable(1, 4)),
                new double[] {18, 17, 15, 20, 10, 20, 25, 13, 12},
                RowTags.none(),
                ExponentialFamily.POISSON);

        assertThat(new double[] {eta(model, 0, 0), eta(model, 1, 1), eta(model, 2, 2)})
                .containsExactly(new double[] {Math.log(21), Math.log(40 / 3.0), Math.log(47 / 3.0)}, within(0.005));
    }

    /** The rate of each level is then its events over its exposure. */
    @Test
    void anExposureGivesRates() {
        IndexModel model = fitted(
                new double[][] {{0, 0, 1, 1}},
                List.of(new Variable(0, 3)),
                new double[] {3, 9, 10, 0},
                RowTags.none().with(RowTags.Kind.EXPOSURE, new double[] {100, 500, 40, 10}),
                ExponentialFamily.POISSON);

        assertThat(model.at(new double[] {0}, 0)[0]).isCloseTo(12 / 600.0, withinPercentage(0.5));
        assertThat(model.at(new double[] {1}, Math.log(30))[0]).isCloseTo(6, withinPercentage(0.5));
    }
}
