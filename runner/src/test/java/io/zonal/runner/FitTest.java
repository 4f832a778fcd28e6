package io.zonal.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.data.Table;
import io.zonal.tables.Whitening;
import io.zonal.testkit.Planted;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FitTest {
    private static final Zonal ZONAL = Zonal.create();
    private static final FitOptions DEGREE_ONE = FitOptions.defaults()
            .withEstimator("spectral:degree=1")
            .withTransformation("identity")
            .withWhitening(Whitening.ON);

    private final Planted planted =
            Planted.draw((g, radius, random) -> Math.tanh(g[0]) + 0.3 * random.nextGaussian(), 4, 150, 1);

    @AfterAll
    static void close() {
        ZONAL.close();
    }

    private Table changed(UnaryOperator<double[]> change) {
        return Table.of(Arrays.stream(planted.x()).map(change).toArray(double[][]::new), planted.y());
    }

    @Test
    void loadingsAreInRawUnits() {
        double[] plain = ZONAL.fit(changed(x -> x), DEGREE_ONE).directions().row(0);
        double[] w = ZONAL.fit(
                        changed(x -> new double[] {1e6 + 100 * x[0], x[0] + x[1], x[2] - 7, x[3] / 50}), DEGREE_ONE)
                .directions()
                .row(0);
        double[] undone = {100 * w[0] + w[1], w[1], w[2], w[3] / 50};
        assertThat(ZONAL.overlap(Matrix.ofRows(undone), Matrix.ofRows(plain))).isCloseTo(1, within(1e-9));
    }

    @Test
    void unitsOriginsAndRedundantColumnsChangeNeitherFoldsNorAnswer() {
        Fit plain = ZONAL.fit(changed(x -> new double[] {x[0] + 5, x[1], x[2], x[3]}));
        Fit awkward = ZONAL.fit(changed(x -> new double[] {1, x[0] + 1e8, 1000 * x[1], x[2], x[3], x[2] - x[3]}));
        double[] loadings = awkward.directions().row(0);
        assertThat(ZONAL.overlap(
                        plain.directions(),
                        Matrix.ofRows(new double[] {loadings[1], 1000 * loadings[2], loadings[3], loadings[4]})))
                .isCloseTo(1, within(1e-9));
        assertThat(awkward.notes()).isEqualTo(plain.notes());
        assertThat(new double[] {loadings[0], loadings[5]}).containsExactly(new double[2], within(0.0));
        assertThat(awkward.warnings())
                .containsExactly(
                        "column 'x1' is constant, so its loading is 0",
                        "column 'x6' is a linear function of 'x4', 'x5', so its loading is 0");
    }

    @Test
    void isotropicRowsAreLeftAlone() {
        assertThat(ZONAL.fit(changed(x -> x)).notes()).anyMatch(note -> note.contains("used as given"));
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-60, 1e60})
    void isotropicRowsOfAnExtremeSizeAreScaled(double size) {
        Planted rows = Planted.draw(Planted.link(1, g -> g[0]), 3, 100, 2);
        Fit fit = ZONAL.fit(Table.of(Matrix.ofRows(rows.x()).times(size).toArray(), rows.y()));
        assertThat(ZONAL.overlap(rows.truth().basis(), fit.directions())).isGreaterThan(0.999);
    }

    @Tag("slow")
    @Test
    void moreColumnsThanRowsGiveFiniteLoadingsAndAWarning() {
        Planted wide = Planted.draw(Planted.link(1, g -> g[0]), 60, 30, 2);
        for (Whitening mode : Whitening.values()) {
            Fit fit = ZONAL.fit(
                    Table.of(wide.x(), wide.y()),
                    FitOptions.defaults().withWhitening(mode).withRank(1));
            assertThat(Vectors.norm(fit.directions().row(0))).isCloseTo(1, within(1e-12));
            assertThat(fit.warnings()).anyMatch(warning -> warning.contains("only 30 rows for 60 predictors"));
        }
    }

    @Test
    void aRowAtTheExactMeanIsHarmless() {
        double[][] x = {{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}};
        assertThat(ZONAL.fit(Table.of(x, new double[] {9, 3, -3, 4, -4}), DEGREE_ONE)
                        .directions()
                        .row(0))
                .containsExactly(new double[] {0.6, 0.8}, within(1e-6));
    }

    @Test
    void onePredictorIsItsOwnDirection() {
        Fit fit = ZONAL.fit(
                changed(x -> new double[] {x[0]}), FitOptions.defaults().withRank(1));
        assertThat(fit.directions().row(0))
                .containsExactly(Math.signum(planted.truth().basis().get(0, 0)));
        assertThat(fit.warnings()).anyMatch(warning -> warning.contains("nothing to estimate"));
    }

    @Test
    void impossibleFitsNameTheirCause() {
        assertThatThrownBy(() -> ZONAL.fit(Table.of(planted.x(), new double[150])))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("same value in every row");
        assertThatThrownBy(() -> ZONAL.fit(changed(x -> new double[] {2, 3})))
                .isInstanceOf(BadInputException.class)
                .hasMessage("every predictor is constant");
        assertThatThrownBy(
                        () -> ZONAL.fit(changed(x -> x), FitOptions.defaults().withRank(5)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("4 usable predictors");
    }

    @Test
    void threadsDoNotChangeTheAnswer() {
        Simulation rows = ZONAL.simulate("phase-retrieval:noise=0.5", "gaussian", 7, 3000, 3);
        try (Zonal one = Zonal.builder().threads(1).build();
                Zonal five = Zonal.builder().threads(5).build()) {
            assertThat(five.fit(rows).directions()).isEqualTo(one.fit(rows).directions());
        }
    }

    @Test
    void oneFarCellDoesNotMakeRowsLookIsotropic() {
        double[][] x = planted.x();
        x[0][1] = 1e4;
        assertThat(ZONAL.fit(Table.of(x, planted.y()), DEGREE_ONE).notes())
                .anyMatch(note -> note.startsWith("the predictors were whitened"));
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-25, 1e25})
    void aCommonScaleChangesNothing(double scale) {
        FitOptions linear = FitOptions.defaults().withEstimator("linear").withWhitening(Whitening.OFF);
        assertThat(ZONAL.fit(changed(x -> Vectors.scaled(scale, x)), linear)
                        .directions()
                        .row(0))
                .containsExactly(ZONAL.fit(changed(x -> x), linear).directions().row(0), within(1e-5));
    }
}
