package io.zonal.runner.auto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.data.Table;
import io.zonal.runner.Fit;
import io.zonal.runner.FitOptions;
import io.zonal.runner.Simulation;
import io.zonal.runner.Zonal;
import io.zonal.testkit.Planted;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AutoTest {
    private static final Zonal ZONAL = Zonal.create();

    @AfterAll
    static void close() {
        ZONAL.close();
    }

    @ParameterizedTest
    @CsvSource({
        "linear:noise=1,   gaussian,   15, 1500, linear",
        "phase-retrieval,  gaussian,   15, 1500, degree=2",
        "sign-pattern:k=3, normalized, 24, 3000, degree=3",
        "sign-pattern:k=4, normalized, 20, 4000, degree=4",
        "sign-pattern:k=3, gaussian,    2,  600, degree=",
        "sign-pattern:k=4, gaussian,    2,  600, degree=",
    })
    void findsTheDegreeThatCarriesTheSignal(String link, String inputs, int dimension, int rows, String degree) {
        Simulation simulation = ZONAL.simulate(link, inputs, dimension, rows, 1);
        Fit fit = ZONAL.fit(simulation);
        assertThat(ZONAL.overlap(simulation.directions(), fit.directions())).isGreaterThan(0.95);
        assertThat(fit.notes()).anyMatch(note -> note.contains(degree) && note.contains("chosen"));
        assertThat(fit.warnings()).isEmpty();
    }

    @Test
    void saysWhenTheResultMayBeNoise() {
        Planted noise = Planted.draw((g, radius, random) -> random.nextGaussian(), 8, 800, 2);
        assertThat(ZONAL.fit(Table.of(noise.x(), noise.y())).warnings())
                .singleElement()
                .asString()
                .contains("may be noise");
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
        for (int seed = 0; seed < 12; seed++) {
            Simulation simulation = ZONAL.simulate("sign-pattern:k=3", "gaussian", 2, 1000, seed);
            Fit fit = ZONAL.fit(simulation, FitOptions.defaults().withSeed(seed));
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
        assertThat(fit.notes()).noneMatch(note -> note.contains("gain"));
    }
}
