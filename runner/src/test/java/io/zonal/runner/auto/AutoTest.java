package io.zonal.runner.auto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.data.Table;
import io.zonal.api.spi.Effort;
import io.zonal.api.spi.Trial;
import io.zonal.runner.Fit;
import io.zonal.runner.FitOptions;
import io.zonal.runner.Simulation;
import io.zonal.runner.Zonal;
import io.zonal.testkit.Planted;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A quick, seeded part of what benchmarks/recovery.py and benchmarks/false_alarms.py measure. */
@Tag("slow")
class AutoTest {
    private static final Zonal ZONAL = Zonal.create();
    private static final FitOptions BARE =
            FitOptions.defaults().withModel(false).withSpectrum(0);

    @AfterAll
    static void close() {
        ZONAL.close();
    }

    @ParameterizedTest
    @CsvSource({
        "linear:noise=1, gaussian, 10, 1000",
        "phase-retrieval, student-t, 12, 800",
        "sign-pattern:k=3, normalized, 16, 1500",
        "sign-pattern:k=4, normalized, 12, 1500",
        "sign-pattern:k=3, gaussian, 2, 600",
        "sign-pattern:k=4, gaussian, 2, 600",
        "formula:y=g1+exp(g2)*eps, gaussian, 6, 3000",
        "parity:k=3, gaussian, 10, 1500",
    })
    void findsTheRankAndTheDirections(String link, String inputs, int dimension, int rows) {
        Simulation simulation = ZONAL.simulate(link, inputs, dimension, rows, 1);
        Fit fit = ZONAL.fit(simulation, BARE);
        assertThat(fit.rank()).isEqualTo(simulation.directions().rows());
        assertThat(ZONAL.overlap(simulation.directions(), fit.directions())).isGreaterThan(0.95);
        assertThat(fit.trials())
                .filteredOn(trial -> trial.role() == Trial.Role.CHOSEN)
                .singleElement()
                .extracting(Trial::rank)
                .isEqualTo(fit.rank());
        assertThat(fit.trials()).extracting(Trial::estimator).contains("linear");
        assertThat(fit.starts()).extracting(Trial::estimator).contains("sir", "sir+refine", "leap");
    }

    /** At the promised 1%, 60 runs give more than 2 false alarms once in 45 times. At 10%, they do 19 times in 20. */
    @Test
    void seldomFindsADirectionInNoise() {
        List<String> laws = List.of("gaussian", "student-t:df=3", "skewed");
        assertThat(IntStream.range(0, 60)
                        .mapToObj(seed -> ZONAL.simulate("formula:y=exp(eps)", laws.get(seed % 3), 4, 200, seed))
                        .filter(noise -> ZONAL.fit(noise, BARE).rank() > 0)
                        .count())
                .isLessThanOrEqualTo(2);
    }

    @Test
    void aRankThatIsForcedOnNoiseGetsAWarning() {
        Planted noise = Planted.draw((g, radius, random) -> random.nextGaussian(), 8, 800, 2);
        assertThat(ZONAL.fit(Table.of(noise.x(), noise.y()), BARE.withRank(1)).warnings())
                .singleElement()
                .asString()
                .contains("may be noise");
    }

    @Test
    void aNamedEstimatorCanHaveItsRankChosen() {
        Simulation simulation = ZONAL.simulate("product:noise=0.2", "gaussian", 6, 1000, 1);
        assertThat(ZONAL.fit(simulation, BARE.withEstimator("phd").withChosenRank())
                        .rank())
                .isEqualTo(2);
    }

    @Test
    void leapSeesWhatShowsOnlyGivenAnotherDirection() {
        Simulation simulation =
                ZONAL.simulate("formula:y=2*(g1+eps>0)+(g2*g3*g4*(abs(g1)-0.67448975)>0)", "gaussian", 14, 4000, 1);
        assertThat(ZONAL.overlap(
                        simulation.directions(),
                        ZONAL.fit(
                                        simulation,
                                        BARE.withEstimator("leap:max-degree=3").withRank(4))
                                .directions()))
                .isGreaterThan(0.95);
        assertThat(ZONAL.overlap(
                        simulation.directions(),
                        ZONAL.fit(
                                        simulation,
                                        BARE.withEstimator("unfolding:degree=3").withRank(4))
                                .directions()))
                .isLessThan(0.8);
    }

    @Test
    void ignoresRowOrder() {
        Planted planted = Planted.draw((g, radius, random) -> Math.signum(g[0] + random.nextGaussian()), 5, 700, 3);
        Planted sorted = planted.sortedByLabel();
        Fit fit = ZONAL.fit(Table.of(planted.x(), planted.y()));
        Fit ofSorted = ZONAL.fit(Table.of(sorted.x(), sorted.y()));
        assertThat(ofSorted.directions().row(0))
                .containsExactly(fit.directions().row(0), within(1e-6));
        assertThat(ofSorted.notes()).isEqualTo(fit.notes());
    }

    @Test
    void keepsTheConfirmedDirectionInThePlane() {
        for (int seed = 0; seed < 6; seed++) {
            Simulation simulation = ZONAL.simulate("sign-pattern:k=3", "gaussian", 2, 1000, seed);
            Fit fit = ZONAL.fit(simulation, BARE.withSeed(seed).withRank(1));
            assertThat(ZONAL.overlap(simulation.directions(), fit.directions())).isGreaterThan(0.97);
        }
    }

    @Test
    void aClassWithOneRowCannotBeJudged() {
        double[] y = new double[200];
        y[0] = 1;
        Fit fit = ZONAL.fit(Table.of(
                Planted.draw(Planted.link(1, g -> 0), 3, y.length, 4).x(), y));
        assertThat(fit.warnings()).anyMatch(warning -> warning.contains("one value in nearly all rows"));
        assertThat(fit.rank()).isZero();
    }

    @Test
    void pastedCopiesOfNoiseAreNoSignal() {
        Planted noise = Planted.draw((g, radius, random) -> random.nextGaussian(), 3, 100, 5);
        double[][] x = noise.x();
        double[] y = noise.y();
        Table pasted = Table.of(
                IntStream.range(0, 1000).mapToObj(i -> x[i % 100]).toArray(double[][]::new),
                IntStream.range(0, 1000).mapToDouble(i -> y[i % 100]).toArray());
        assertThat(ZONAL.fit(pasted, BARE).rank()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        phase-retrieval                          | 60  | 180
        sparse:link=(sign-pattern:k=3),nonzero=2 | 100 | 2000
        sparse:nonzero=4                         | 600 | 300
        """)
    void scarceRowsAreEnough(String link, int dimension, int rows) {
        Simulation simulation = ZONAL.simulate(link, "gaussian", dimension, rows, 1);
        assertThat(ZONAL.overlap(
                        simulation.directions(),
                        ZONAL.fit(simulation, BARE.withRank(1)).directions()))
                .isGreaterThan(0.9);
    }

    @Test
    void goesToDegreeFiveWhereTheLowerOnesShowNothing() {
        Simulation simulation = ZONAL.simulate("sign-pattern:k=5", "normalized", 16, 2500, 1);
        Fit fit = ZONAL.fit(simulation, BARE.withRank(1));
        assertThat(ZONAL.overlap(simulation.directions(), fit.directions())).isGreaterThan(0.98);
    }

    @Test
    void whatAnEffortSkipsIsNamedWithTheEffortThatTriesIt() {
        Simulation simulation = ZONAL.simulate("tanh", "gaussian", 20, 3000, 1);
        Fit quick = ZONAL.fit(simulation, BARE.withRank(1).withEffort(Effort.QUICK));
        assertThat(quick.notes())
                .anyMatch(note -> note.matches("skipped to save time, but tried at --effort \\w+: .*opg.*"));
        assertThat(quick.starts()).extracting(Trial::estimator).doesNotContain("opg");
        assertThat(ZONAL.fit(simulation, BARE.withRank(1).withEffort(Effort.THOROUGH))
                        .starts())
                .extracting(Trial::estimator)
                .contains("opg");
    }
}
