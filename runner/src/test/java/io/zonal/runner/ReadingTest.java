package io.zonal.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.model.explain.Explanation;
import io.zonal.model.explain.ModelTables;
import io.zonal.model.explain.Reason;
import io.zonal.tables.Columns;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a fit says of its model, beside the law that made the table and the model's own predictions. */
class ReadingTest {
    private static final double[][] ROWS = MadeUp.rows(1500, 1);
    private static final double[][] FRESH = MadeUp.rows(300, 2);
    private static final Fit ADDITIVE = MadeUp.fit(
            ROWS,
            x -> 2 * x[0] + Math.abs(x[1]),
            FitOptions.defaults().withCurves(Curves.ON).withRank(1));
    private static final Fit PRODUCT =
            MadeUp.fit(ROWS, x -> x[0] * x[1] + x[0], FitOptions.defaults().withRank(2));

    private static List<Prediction> predict(Model model, double[]... rows) {
        return model.predict(MadeUp.columns(rows).build()).rows();
    }

    /** Reads a line of a table as a person would. */
    private static double between(List<Double> knots, IntToDoubleFunction points, double slope, double x) {
        int above = (int) knots.stream().filter(knot -> knot <= x).count();
        if (above == 0 || above == knots.size()) {
            int end = Math.max(0, above - 1);
            return points.applyAsDouble(end) + slope * (x - knots.get(end));
        }
        double share = (x - knots.get(above - 1)) / (knots.get(above) - knots.get(above - 1));
        return (1 - share) * points.applyAsDouble(above - 1) + share * points.applyAsDouble(above);
    }

    private static double byHand(ModelTables tables, double[] row) {
        double[] indices = IntStream.range(0, tables.indices().size())
                .mapToDouble(a -> tables.indices().get(a).base()
                        + tables.columns().stream()
                                .mapToDouble(column -> between(
                                        column.entries().stream()
                                                .filter(entry -> entry.kind() != ModelTables.Kind.GAP)
                                                .map(entry -> Double.valueOf(entry.label()))
                                                .toList(),
                                        k -> column.entries().get(k).points().get(a),
                                        column.slopes().get(a),
                                        row[column.name().charAt(0) - 'a']))
                                .sum())
                .toArray();
        if (tables.link() instanceof ModelTables.Grid grid) {
            Matrix scores = grid.scores().get(0);
            return between(
                    grid.axes().get(0),
                    k -> indices.length == 1
                            ? scores.get(k, 0)
                            : between(grid.axes().get(1), m -> scores.get(k, m), 0, indices[1]),
                    0,
                    indices[0]);
        }
        assertThat(tables.link()).isInstanceOf(ModelTables.Sum.class);
        return indices[0];
    }

    @Test
    void theTablesGiveEachPredictionToTwoPercentOfTheDeviation() {
        Fit bent = MadeUp.fit(
                ROWS, x -> Math.sin(x[0] + x[1]), FitOptions.defaults().withRank(1));
        // The variances are 4 + 1 - 2 / pi, 2, and (1 - exp(-4)) / 2.
        Map.of(ADDITIVE, 2.09, PRODUCT, 1.41, bent, 0.70).forEach((fit, deviation) -> {
            ModelTables tables = fit.model().tables();
            for (double[] row : FRESH) {
                assertThat(byHand(tables, row)).isCloseTo(fit.model().predict(row), within(0.02 * deviation));
            }
        });
    }

    @Test
    void thePartsOfAnAdditiveLawAreItsCentredTerms() {
        Explanation why =
                predict(ADDITIVE.model(), new double[] {1, -2, 0.5}).get(0).explanation();
        double meanSize = Math.sqrt(2 / Math.PI);
        assertThat(why.base()).isCloseTo(meanSize, within(0.15));
        assertThat(Doubles.toArray(why.parts().subList(0, 2)))
                .containsExactly(new double[] {2, 2 - meanSize}, within(0.15));
    }

    /** Along the straight path from 0, each factor of a product gets half of it. */
    @Test
    void thePartsOfAProductAreItsIntegratedGradientsAndAddUp() {
        List<Double> parts = predict(PRODUCT.model(), new double[] {1, 1.5, 0})
                .get(0)
                .explanation()
                .parts();
        assertThat(Doubles.toArray(parts.subList(0, 2))).containsExactly(new double[] {1.75, 0.75}, within(0.15));
        assertThat(predict(
                        PRODUCT.model(),
                        Arrays.stream(FRESH).map(row -> Vectors.scaled(3, row)).toArray(double[][]::new)))
                .allSatisfy(row -> {
                    Explanation why = row.explanation();
                    assertThat(why.score()).isCloseTo(row.mean(), within(1e-9));
                    assertThat(why.base()
                                    + why.parts().stream()
                                            .mapToDouble(part -> part)
                                            .sum())
                            .isCloseTo(row.mean(), within(1e-9));
                });
    }

    @Test
    void amongSeveralClassesTheScoreIsTheLogOddsOfThePredictedOrThePositiveOne() {
        String[] labels = Arrays.stream(ROWS)
                .map(x -> x[0] > 0.5 ? "east" : x[1] + 0.3 * x[2] > 0 ? "north" : "south")
                .toArray(String[]::new);
        Model model = MadeUp.fit(
                        MadeUp.columns(ROWS).text("y", labels),
                        FitOptions.defaults().withEstimator("sir").withRank(2))
                .model();
        double[] row = {0.4, 0.1, 0};
        double[] chances = model.probabilities(row);
        Map.of(model, Doubles.max(chances), model.withPositive("south"), chances[2])
                .forEach((each, chance) -> {
                    Explanation why = predict(each, row).get(0).explanation();
                    assertThat(why.score()).isCloseTo(Math.log(chance / (1 - chance)), within(1e-6));
                    assertThat(why.base()
                                    + why.parts().stream()
                                            .mapToDouble(part -> part)
                                            .sum())
                            .isCloseTo(why.score(), within(1e-9));
                });
    }

    @Test
    void reasonsComeByTheSizeOfTheirParts() {
        List<Reason> reasons =
                predict(ADDITIVE.model(), new double[] {-0.25, 2.5, 0}).get(0).reasons(2);
        assertThat(reasons.stream().map(reason -> reason.column() + "=" + reason.value()))
                .containsExactly("b=2.5", "a=-0.25");
    }

    @Test
    void onlyAProductInteractsAndByItsShareOfTheVariance() {
        assertThat(ADDITIVE.interactions()).isEmpty();
        assertThat(PRODUCT.interactions()).singleElement().satisfies(pair -> {
            assertThat(pair.sides().stream().map(Interaction.Side::column)).containsExactly("a", "b");
            assertThat(pair.share()).isCloseTo(0.5, within(0.15));
        });
    }

    @Test
    void anIndexThatOnlyNoiseDecidesIsUnstable() {
        RandomGenerator random = new SplittableRandom(3);
        Columns.Builder table = Columns.builder();
        double[] first = Vectors.gaussian(300, random);
        IntStream.range(0, 15).forEach(j -> table.numbers("x" + j, j == 0 ? first : Vectors.gaussian(300, random)));
        table.numbers(
                "y",
                Arrays.stream(first).map(x -> x + 0.2 * random.nextGaussian()).toArray());
        Fit fit = MadeUp.fit(table, FitOptions.defaults().withEstimator("sir").withRank(2));
        assertThat(fit.model().tables().indices().stream().map(ModelTables.Index::isStable))
                .containsExactly(true, false);
    }

    @Test
    void theBandsOfAnIndexHoldTheLaw() {
        List<IndexCurve> curves = ADDITIVE.preview().orElseThrow().curves();
        double[] a = curves.get(0).values();
        double[] ofA = curves.get(0).points().row(0);
        double perUnit = (ofA[a.length - 1] - ofA[0]) / (2 * (a[a.length - 1] - a[0]));
        double[] b = curves.get(1).values();
        double[] ofB = curves.get(1).points().row(0);
        double[] errors = curves.get(1).standardErrors().row(0);
        int last = b.length - 1;
        int quartile = 3 * last / 4;
        double error = errors[last] + errors[quartile];

        assertThat(curves.stream().map(IndexCurve::column)).startsWith("a", "b");
        assertThat(error).isBetween(1e-3, 0.1);
        assertThat(ofB[last] - ofB[quartile]).isCloseTo(perUnit * (b[last] - b[quartile]), within(4 * error));
    }

    @Test
    void aMixThatAddsUpToTooMuchIsOutsideThoughEachShareIsUsual() {
        double[][] mixes = Arrays.stream(ROWS)
                .map(x -> new double[] {x[0], x[1], 0.2 * x[2] - x[0] - x[1]})
                .toArray(double[][]::new);
        Model model = MadeUp.fit(
                        mixes,
                        x -> x[0] + 2 * x[1] + 3 * x[2],
                        FitOptions.defaults().withEstimator("linear"))
                .model();
        List<Prediction> rows = predict(model, new double[] {1, 1, 1}, new double[] {1, 1, -2});
        assertThat(rows.get(0).outside()).hasSizeGreaterThan(1);
        assertThat(rows.get(1).outside()).isEmpty();
    }
}
