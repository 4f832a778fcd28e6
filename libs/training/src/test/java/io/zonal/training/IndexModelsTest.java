package io.zonal.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Matrix;
import io.zonal.api.core.LinkNetwork;
import io.zonal.api.core.Network;
import io.zonal.api.data.RowTags;
import io.zonal.model.ExponentialFamily;
import io.zonal.model.IndexModel;
import io.zonal.testkit.TestCore;
import io.zonal.validation.Folds;
import io.zonal.validation.RowSet;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a model of one column, whose values are 0 to 10, predicts beyond them. */
class IndexModelsTest {
    private static DoubleUnaryOperator modelOf(DoubleUnaryOperator law) {
        double[] x = IntStream.rangeClosed(0, 10).asDoubleStream().toArray();
        double[] y = Arrays.stream(x).map(law).toArray();
        TrainingRows rows = new TrainingRows(
                new RowSet(new double[][] {x}, y, RowTags.none()),
                Folds.independent(x.length, 0),
                List.of(new Variable(0, 0)),
                0,
                TestCore.get());
        Task task = new Task(rows, List.of(new Response(new Target(y, 0), ExponentialFamily.GAUSSIAN, RowTags.none())));
        Network exact = new Network(
                Matrix.of(x.length + 1, 1, (slot, a) -> slot < x.length ? task.responses.label(slot, 0) : 0),
                LinkNetwork.affine(Matrix.identity(1), 0));
        IndexModel model = new IndexModels(exact, Folds.ALL, true, task).of(0);
        return value -> model.at(new double[] {value}, 0)[0];
    }

    @Test
    void aStraightCurveGoesOnForEver() {
        assertThat(modelOf(x -> 3 * x + 1).applyAsDouble(-1000)).isCloseTo(-2999, within(1e-6));
    }

    /** From 8 to 10 the square rises by 36, and from 0 to 2 by 4. */
    @Test
    void aBentCurveGoesOnAsItCameForAFifthOfItsRangeAndThenLevelsOff() {
        assertThat(Arrays.stream(new double[] {-50, -2, -1, 5, 10, 11, 12, 50})
                        .map(modelOf(x -> x * x))
                        .toArray())
                .containsExactly(new double[] {-4, -4, -2, 25, 100, 118, 136, 136}, within(1e-6));
    }
}
