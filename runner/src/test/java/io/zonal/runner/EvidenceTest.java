package io.zonal.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Vectors;
import io.zonal.api.data.Table;
import io.zonal.tables.Whitening;
import io.zonal.testkit.Planted;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The spectrum, the intervals and the warnings that come with a fit. */
class EvidenceTest {
    private static final Zonal ZONAL = Zonal.create();
    private static final FitOptions LINEAR =
            FitOptions.defaults().withEstimator("linear").withModel(false);

    @AfterAll
    static void close() {
        ZONAL.close();
    }

    @Test
    void theSpectrumOfATableIsThatOfItsLink() {
        Spectrum exact = ZONAL.plan("sign-pattern:k=3", "normalized", 8, 0).spectrum();
        List<DegreeEnergy> found = ZONAL.fit(
                        ZONAL.simulate("sign-pattern:k=3", "normalized", 8, 6000, 1), LINEAR.withSpectrum(4))
                .spectrum();
        assertThat(found).extracting(DegreeEnergy::degree).containsExactly(1, 2, 3, 4);
        found.forEach(degree -> assertThat(degree.energy()).isCloseTo(exact.energy(degree.degree()), within(0.03)));
        assertThat(found.get(2).pValue()).isLessThan(1e-4);
    }

    @Test
    void withoutSignalThePValuesAreUniformEvenForSkewedRows() {
        double[] pValues = IntStream.range(0, 60)
                .mapToObj(seed -> ZONAL.fit(
                        ZONAL.simulate("formula:y=eps", "skewed", 4, 120, seed),
                        LINEAR.withSpectrum(4).withSeed(seed)))
                .flatMapToDouble(fit -> fit.spectrum().stream().mapToDouble(DegreeEnergy::pValue))
                .toArray();
        assertThat(Arrays.stream(pValues).filter(p -> p <= 0.1).count()).isBetween(10L, 40L);
        assertThat(Arrays.stream(pValues).filter(p -> p <= 0.5).count()).isBetween(92L, 148L);
    }

    @Test
    void theSpectrumNamesWhatItSkips() {
        Fit fit = ZONAL.fit(ZONAL.simulate("linear", "gaussian", 200, 300, 1), LINEAR.withSpectrum(1));
        assertThat(fit.warnings()).noneMatch(warning -> warning.contains("skipped"));
        assertThat(ZONAL.fit(ZONAL.simulate("linear", "gaussian", 30, 5000, 1), LINEAR.withSpectrum(9))
                        .warnings())
                .anyMatch(warning -> warning.matches("the spectrum skipped degree .*9,.*"));
    }

    @ParameterizedTest
    @CsvSource({"linear, linear:noise=1", "sir+refine, tanh:noise=0.3"})
    void intervalsCoverTheTruth(String estimator, String link) {
        int covered = 0;
        for (int seed = 0; seed < 20; seed++) {
            Simulation rows = ZONAL.simulate(link, "gaussian", 6, 400, seed);
            Loadings loadings = ZONAL.fit(
                            rows,
                            LINEAR.withEstimator(estimator)
                                    .withWhitening(Whitening.ON)
                                    .withBootstrap(20))
                    .rawLoadings();
            double[] truth = rows.directions().row(0);
            double sign = Math.signum(Vectors.dot(truth, loadings.values().row(0)));
            for (int j = 0; j < truth.length; j++) {
                covered += loadings.lower().orElseThrow().get(0, j) <= sign * truth[j]
                                && sign * truth[j]
                                        <= loadings.upper().orElseThrow().get(0, j)
                        ? 1
                        : 0;
            }
        }
        assertThat(covered).isBetween(103, 119);
    }

    @Test
    void standardisedLoadingsIgnoreUnits() {
        double[][] x = Planted.draw(Planted.link(1, g -> 0), 2, 4000, 1).x();
        double[] y =
                Arrays.stream(x).mapToDouble(row -> 3 * row[0] + 4 * row[1]).toArray();
        Arrays.stream(x).forEach(row -> row[1] *= 1000);
        assertThat(ZONAL.fit(Table.of(x, y), LINEAR)
                        .standardisedLoadings()
                        .values()
                        .row(0))
                .containsExactly(new double[] {0.6, 0.8}, within(0.02));
    }

    @ParameterizedTest
    @CsvSource({"gaussian, false", "student-t, false", "skewed, true", "boolean, true"})
    void onlyRowsThatAreNotEllipticalGetAWarning(String inputs, boolean warned) {
        List<String> warnings = ZONAL.fit(ZONAL.simulate("linear:noise=1", inputs, 6, 2000, 1), LINEAR)
                .warnings();
        assertThat(warnings.stream().anyMatch(warning -> warning.contains("far from elliptical")))
                .isEqualTo(warned);
    }

    @Test
    void aFewRowsThatDriveTheAnswerGetAWarning() {
        Planted rows = Planted.draw(Planted.link(1, g -> g[0]), 4, 500, 1);
        double[] y = rows.y();
        y[7] = 300;
        assertThat(ZONAL.fit(Table.of(rows.x(), y), LINEAR).warnings())
                .anyMatch(warning -> warning.contains("a few rows may drive the answer"));
    }
}
