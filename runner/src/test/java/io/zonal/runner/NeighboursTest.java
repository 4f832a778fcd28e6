package io.zonal.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.data.Table;
import io.zonal.api.spi.RankTest;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What sets each method of the survey apart from its nearest neighbour. */
@Tag("slow")
class NeighboursTest {
    private static final Zonal ZONAL = Zonal.create();
    private static final FitOptions BARE =
            FitOptions.defaults().withModel(false).withSpectrum(0);

    @AfterAll
    static void close() {
        ZONAL.close();
    }

    private static double overlap(Simulation rows, FitOptions options) {
        return ZONAL.overlap(
                rows.directions(),
                ZONAL.fit(rows, options.withRank(rows.directions().rows())).directions());
    }

    /** Returns the mean over three seeds. */
    private static double overlap(String estimator, String link, int d, int m) {
        return IntStream.rangeClosed(1, 3)
                .mapToDouble(
                        seed -> overlap(ZONAL.simulate(link, "gaussian", d, m, seed), BARE.withEstimator(estimator)))
                .average()
                .orElseThrow();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        # The second phase lifts a weak overlap.
        partial-trace:degree=3 | partial-trace:degree=3,phases=1 | sign-pattern:k=3 | 60 | 8000
        # The leap sees directions whose trace vanishes.
        partial-trace | partial-trace:degree=2,phases=1 | parity:k=3 | 10 | 4000
        # Message passing needs fewer rows than a refined moment.
        blind-amp | phd+refine | phase-retrieval | 100 | 250
        # Screening at degree 3 sees what a sparse trend cannot.
        sparse | sparse-linear | sparse:link=(sign-pattern:k=3),nonzero=2 | 100 | 2000
        # Search needs fewer rows than the best method that takes polynomial time.
        net | unfolding:degree=4 | sign-pattern:k=4 | 5 | 100
        # Filtering by the error of a network sees a direction without curvature.
        relu-enumeration | phd | formula:y=abs(g1)+g2 | 10 | 10000
        # Smoothing gives a step a gradient, and needs no local fits.
        smoothed-opg | phd | hermite:k=3 | 6 | 30000
        # The frozen layer halves the degree.
        three-layer | network:mode=one-step | product:k=3 | 8 | 3000
        # A second step on a batch lowers the information exponent.
        network:mode=reuse | network:mode=reuse,repeats=1 | hermite:k=3 | 256 | 16000
        # The link's series grows with the rows.
        two-timescale | two-timescale:degree=2 | hermite:k=3 | 8 | 2000
        """)
    void oneSucceedsWhereItsNeighbourFallsShort(String estimator, String neighbour, String link, int d, int m) {
        assertThat(overlap(estimator, link, d, m)).isGreaterThan(0.93);
        assertThat(overlap(neighbour, link, d, m)).isLessThan(0.88);
    }

    @Test
    void autoKeepsUpWithMessagePassingWhereFourFifthsOfTheRowsAreTooFew() {
        ToDoubleFunction<String> mean = estimator -> IntStream.rangeClosed(1, 4)
                .mapToDouble(seed -> overlap(
                        ZONAL.simulate("phase-retrieval", "gaussian", 60, 95, seed), BARE.withEstimator(estimator)))
                .average()
                .orElseThrow();
        assertThat(mean.applyAsDouble("auto")).isGreaterThan(0.4).isGreaterThan(mean.applyAsDouble("blind-amp") - 0.05);
    }

    /** The noise is thermal, so heat, and nothing else, undoes the learning. */
    @Test
    void langevinDynamicsLearnsOnlyWhenCold() {
        Simulation rows = ZONAL.simulate("phase-retrieval", "gaussian", 10, 200, 1);
        String network = "network:mode=langevin,width=16,epochs=600,temperature=";
        assertThat(overlap(rows, BARE.withEstimator(network + "0.001"))).isGreaterThan(0.95);
        assertThat(overlap(rows, BARE.withEstimator(network + "10"))).isLessThan(0.9);
    }

    /** Message passing is told the link, so it succeeds only if the index has the variance that the link expects. */
    @ParameterizedTest
    @ValueSource(strings = {"spiked", "power-law", "correlated"})
    void anAnisotropicLawKeepsTheIndexStandard(String inputs) {
        assertThat(overlap(
                        ZONAL.simulate("cosine", inputs, 10, 2000, 1),
                        BARE.withEstimator("amp").withLink("cosine")))
                .isGreaterThan(0.99);
    }

    @ParameterizedTest
    @ValueSource(strings = {"set=groups,width=20", "set=low-rank,width=20", "set=non-negative"})
    void aSetThatFitsBeatsTheSparseOne(String set) {
        RandomGenerator random = new SplittableRandom(1);
        double[] left = Vectors.gaussian(20, random);
        double[] right = Vectors.gaussian(20, random);
        Matrix truth = Matrix.of(
                1,
                400,
                (one, j) -> set.contains("groups")
                        ? (j < 40 ? Math.signum(right[j % 20]) : 0)
                        : set.contains("low-rank") ? left[j / 20] * right[j % 20] : j % 4 == 0 ? 1 : 0);
        Matrix x = Matrix.of(600, 400, (i, j) -> random.nextGaussian());
        Table table = Table.of(
                x.toArray(),
                Arrays.stream(x.times(truth.row(0))).map(Math::signum).toArray());

        assertThat(ZONAL.overlap(
                        truth,
                        ZONAL.fit(table, BARE.withEstimator("sparse-linear:" + set))
                                .directions()))
                .isGreaterThan(0.03
                        + ZONAL.overlap(
                                truth,
                                ZONAL.fit(table, BARE.withEstimator("sparse-linear"))
                                        .directions()));
    }

    @ParameterizedTest
    @CsvSource({"cosine, 1", "product:noise=0.1, 2", "staircase, 3"})
    void queriesTestWhetherSomeDirectionsAreEnough(String link, int rank) {
        List<RankTest> tests = ZONAL.fit(
                        ZONAL.simulate(link, "gaussian", 30, 20_000, 1),
                        BARE.withEstimator("query-low-rank").withRank(rank))
                .rankTests();

        assertThat(tests.get(rank - 1).pValue()).isLessThan(0.001);
        assertThat(tests.get(rank).pValue()).isGreaterThan(0.01);
    }

    @ParameterizedTest
    @CsvSource({"net, 1, subspaces", "relu-enumeration, 6, networks", "three-layer, 1, frozen neurons"})
    void anExponentialCostIsStatedAndRefused(String estimator, int rank, String unit) {
        assertThatThrownBy(() -> ZONAL.fit(
                        ZONAL.simulate("relu", "gaussian", 60, 500, 1),
                        BARE.withEstimator(estimator).withRank(rank)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(unit, "stops at");
    }

    @Test
    void aConstantColumnKeepsItsPlaceInItsGroup() {
        RandomGenerator random = new SplittableRandom(1);
        Matrix x = Matrix.of(500, 8, (i, j) -> j == 0 || j == 7 ? 1 : random.nextGaussian());
        Matrix truth = Matrix.ofRows(new double[] {0, 0, 1, 1, 0, 0, 0, 0});

        Fit fit = ZONAL.fit(
                Table.of(x.toArray(), x.times(truth.row(0))),
                BARE.withEstimator("sparse-linear:set=groups,width=2,sparsity=1"));

        assertThat(ZONAL.overlap(truth, fit.directions())).isGreaterThan(0.99);
    }
}
