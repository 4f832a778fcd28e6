package io.zonal.model.penalised;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.primitives.Doubles;
import io.zonal.api.data.RowTags;
import io.zonal.model.Family;
import io.zonal.testkit.TestCore;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The expected coefficients are those of scikit-learn's generalised linear models, with the intercept first. */
class RegressionTest {
    private static final int ROWS = 60;
    private static final double[] FIRST = values(Math::sin);
    private static final double[] SECOND = values(i -> Math.cos(2.5 * i));

    private static double[] values(IntToDoubleFunction atRow) {
        return IntStream.range(0, ROWS).mapToDouble(atRow).toArray();
    }

    private static double[][] fit(Family family, int classes, double variance, DoubleUnaryOperator label) {
        Response response = new Response(
                family,
                values(i -> label.applyAsDouble(FIRST[i] - SECOND[i] + 1.5 * Math.sin(7.0 * i + 1))),
                classes,
                RowTags.none());
        Regression regression = new Regression(
                response,
                Designs.joined(List.of(Designs.constant(), Designs.stored(FIRST, SECOND))),
                List.of(GroupPrior.vague(1), new GroupPrior(new int[2], variance, Double.NaN)),
                response.start(),
                1,
                TestCore.get());
        // Each call stops once it has settled to within the noise, and these values are exact.
        IntStream.range(0, 30).forEach(round -> regression.fit(1));
        return regression.coefficients;
    }

    @Test
    void penalisedLogistic() {
        assertThat(fit(Family.BINOMIAL, 2, 1, t -> t > 0 ? 1 : 0)[0])
                .containsExactly(new double[] {-0.051077, 1.258507, -1.147589}, within(1e-4));
    }

    @Test
    void penalisedMultinomial() {
        double[][] fitted = fit(Family.MULTINOMIAL, 3, 1, t -> t > 0.7 ? 2 : t > -0.7 ? 1 : 0);
        assertThat(Doubles.concat(fitted))
                .containsExactly(
                        new double[] {
                            0.184945, -0.919991, 0.548376, 0.095879, -0.182579, 0.192748, -0.280824, 1.102570, -0.741124
                        },
                        within(1e-4));
    }

    @Test
    void poissonAndGammaOfLabelsWithMeanOne() {
        assertThat(fit(Family.POISSON, 0, 1e8, t -> Math.floor(Math.exp(t / 2)))[0])
                .containsExactly(new double[] {-0.381864, 0.881483, -0.845459}, within(1e-4));
        assertThat(fit(Family.GAMMA, 0, 1e8, t -> Math.exp(t / 2))[0])
                .containsExactly(new double[] {-0.147058, 0.531570, -0.489251}, within(1e-4));
    }
}
