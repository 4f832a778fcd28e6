package io.zonal.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.spi.InputLaw;
import io.zonal.api.spi.LabelLaw;
import io.zonal.api.spi.Link;
import io.zonal.api.spi.Plugin;
import io.zonal.api.spi.Shell;
import io.zonal.api.spi.Spec;
import io.zonal.toolkit.polynomials.Curve;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What each plugin draws, against the law that the planner integrates. */
class SamplersTest {
    private static final Zonal ZONAL = Zonal.create();
    private static final int DRAWS = 20_000;

    /** By the Dvoretzky-Kiefer-Wolfowitz inequality, an empirical law is farther off once in 4e6 tries. */
    private static final double GAP = 0.02;

    @AfterAll
    static void close() {
        ZONAL.close();
    }

    static Stream<String> links() {
        return Stream.concat(
                ZONAL.plugins().links().all().stream().map(Plugin::name),
                Stream.of(
                        "bump:noise=0.3",
                        "sign:flip=0.2",
                        "poisson:gain=5",
                        "formula:y=g*r/d,noise=2",
                        "mixture:first=(parity:k=2,noise=1),second=poisson,weight=0.9,decay=0.5"));
    }

    @ParameterizedTest
    @MethodSource("links")
    void aLinkDrawsFromItsLaw(String spec) {
        Link link = ZONAL.plugins().links().create(Spec.parse(spec)).inDimension(9);
        RandomGenerator random = new SplittableRandom(1);
        for (int point = 0; point < 4; point++) {
            double[] g = Vectors.gaussian(link.rank(), random);
            LabelLaw law = link.law(g, 3).orElseThrow();
            double[] draws = DoubleStream.generate(() -> link.sample(g, 3, random))
                    .limit(DRAWS)
                    .sorted()
                    .toArray();
            for (int k = DRAWS / 20; k < DRAWS; k += DRAWS / 10) {
                for (double y : new double[] {draws[k], draws[k] - 1e-9}) {
                    assertThat(law.cumulative(y))
                            .isCloseTo(
                                    Arrays.stream(draws)
                                                    .filter(draw -> draw <= y)
                                                    .count()
                                            / (double) DRAWS,
                                    within(GAP));
                }
            }
            assertMean(draws, law.mean());
            assertMean(
                    Arrays.stream(draws)
                            .map(y -> (y - law.mean()) * (y - law.mean()))
                            .toArray(),
                    law.variance());
        }
    }

    /** Allows five standard errors, and a value too rare to be drawn. */
    private static void assertMean(double[] draws, double expected) {
        double mean = Arrays.stream(draws).average().orElseThrow();
        double error =
                Math.sqrt(Arrays.stream(draws).map(x -> (x - mean) * (x - mean)).sum()) / draws.length;
        assertThat(mean).isCloseTo(expected, within(5 * error + 5.0 / draws.length));
    }

    static Stream<String> inputLaws() {
        return ZONAL.plugins().inputLaws().all().stream().map(Plugin::name);
    }

    @ParameterizedTest
    @MethodSource("inputLaws")
    void anInputLawHasItsCovarianceAndDrawsFromItsShells(String name) {
        RandomGenerator random = new SplittableRandom(2);
        boolean isAnisotropic = List.of("spiked", "power-law", "correlated").contains(name);
        for (int d : new int[] {2, 30}) {
            InputLaw law = ZONAL.plugins()
                    .inputLaws()
                    .create(Spec.parse(name))
                    .around(Matrix.identity(d).firstRows(1), random);
            double[][] rows = new double[DRAWS][d];
            Arrays.stream(rows).forEach(row -> law.sample(row, random));
            assertMean(Matrix.ofRows(rows).column(1), 0);
            double[] covariances = law.covarianceTimes(Matrix.identity(d).row(1));
            assertThat(Arrays.equals(covariances, Matrix.identity(d).row(1))).isEqualTo(!isAnisotropic);
            assertMean(Arrays.stream(rows).mapToDouble(x -> x[0] * x[1]).toArray(), covariances[0]);
            assertMean(Arrays.stream(rows).mapToDouble(x -> x[1] * x[1]).toArray(), covariances[1]);
            List<Shell> shells = law.shells(d);
            assertThat(shells.isEmpty())
                    .isEqualTo(isAnisotropic
                            || List.of("uniform", "skewed", "boolean").contains(name));
            for (Curve f : shells.isEmpty()
                    ? List.<Curve>of()
                    : List.<Curve>of(Math::log, r -> Math.pow(Math.log(r * r / d), 2))) {
                assertMean(
                        Arrays.stream(rows)
                                .mapToDouble(x -> f.at(Vectors.norm(x)))
                                .toArray(),
                        shells.stream()
                                .mapToDouble(shell -> shell.weight() * f.at(shell.radius()))
                                .sum());
            }
        }
    }

    @Test
    void aMixtureOfSparseLinksIsSparse() {
        assertThat(Arrays.stream(ZONAL.simulate("mixture:first=sparse:nonzero=3,second=relu", "gaussian", 20, 1, 0)
                                .directions()
                                .row(0))
                        .filter(value -> value != 0))
                .hasSize(3);
    }
}
