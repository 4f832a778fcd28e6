package io.zonal.tables.coding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Matrix;
import io.zonal.api.Notice;
import io.zonal.api.Setting;
import io.zonal.api.Vectors;
import io.zonal.api.data.Reducer;
import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.Columns;
import io.zonal.tables.Missing;
import io.zonal.tables.TrainingData;
import io.zonal.tables.reading.TypedTable;
import io.zonal.testkit.TestCore;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CodingTest {
    private static final double GAP = Double.NaN;

    private static CodedTable coded(Columns.Builder predictors, int rows, Missing missing) {
        Columns columns = predictors
                .numbers("y", IntStream.range(0, rows).asDoubleStream().toArray())
                .build();
        return new CodingLearner(TypedTable.of(TrainingData.of(columns, "y")).first(), missing)
                .learn(TestCore.get().storage());
    }

    /** Returns the inputs of a table that fills one block. */
    private static double[][] inputs(CodedTable table) {
        List<double[]> rows = new ArrayList<>();
        table.blocks()
                .accumulate(Reducer.summing(
                        0,
                        (none, block, kernels) -> rows.addAll(
                                List.of(Matrix.of(block.rows(), block.dimension(), (i, j) -> block.column(j)[i])
                                        .toArray()))));
        return rows.toArray(double[][]::new);
    }

    private static String[] text(int rows, IntFunction<String> cell) {
        return IntStream.range(0, rows).mapToObj(cell).toArray(String[]::new);
    }

    @Test
    void aMissingNumberIsTheMedianAndAMarkIfThereAreThree() {
        CodedTable table = coded(
                Columns.builder().numbers("a", 1, GAP, 2, GAP, 90, GAP).numbers("b", 4, 5, GAP, 7, 8, 9),
                6,
                Missing.FILL);

        assertThat(table.coding().features()).containsExactly("a", "b");
        assertThat(inputs(table))
                .isDeepEqualTo(new double[][] {{1, 0, 4}, {2, 1, 5}, {2, 0, 7}, {2, 1, 7}, {90, 0, 8}, {2, 1, 9}});
        assertThat(table.notices())
                .map(Notice::text)
                .containsExactly("filled the gaps in 4 of 6 rows (3 in 'a', 1 in 'b')");
    }

    @Test
    void droppingKeepsTheCompleteRows() {
        CodedTable table =
                coded(Columns.builder().numbers("a", 1, GAP, 2, 3).numbers("b", 4, 5, GAP, 7), 4, Missing.DROP);

        assertThat(inputs(table)).isDeepEqualTo(new double[][] {{1, 4}, {3, 7}});
        assertThat(table.notices())
                .containsExactly(
                        new Notice("dropped 2 of 4 rows for missing values (1 in 'a', 1 in 'b')", Setting.MISSING));
        assertThatThrownBy(() -> coded(Columns.builder().numbers("a", 1, GAP).numbers("b", GAP, 5), 2, Missing.DROP))
                .hasMessageContaining("every row has a missing value");
    }

    @Test
    void aLoneLevelIsATypicalOneAndGapsAreALevel() {
        CodedTable table = coded(
                Columns.builder().text("site", "ash", "n", "n", "n", " s", "s", "s", "s", null, "", " "),
                11,
                Missing.FILL);

        assertThat(table.coding().features()).containsExactly("site=s");
        double[][] rows = inputs(table);
        assertThat(rows[0]).containsExactly(new double[] {0.4, 0.3}, within(1e-12));
        assertThat(new double[][] {rows[1], rows[4], rows[9]}).isDeepEqualTo(new double[][] {{0, 0}, {1, 0}, {0, 1}});
    }

    @Test
    void ofThousandsOfLevelsAllAreFeaturesAndTheCommonOnesAreInputs() {
        CodedTable table = coded(
                Columns.builder().text("shop", text(40_000, i -> i % 4 == 0 ? "big" + i % 12 : "small" + i % 4000)),
                40_000,
                Missing.FILL);

        assertThat(table.coding().features()).hasSize(3002).contains("shop=big4", "shop=big8", "shop=small1");
        assertThat(table.coding().width()).isEqualTo(3);
        assertThat(table.blocks()
                        .accumulate(Reducer.summing(
                                3,
                                (sums, block, kernels) -> Arrays.setAll(
                                        sums,
                                        j -> sums[j]
                                                + Arrays.stream(block.column(j)).sum()))))
                .containsExactly(3333, 3333, 30_000);
    }

    @Test
    void whatCannotBeLearnedFromIsSetAsideAndCostsNoRow() {
        int rows = 3000;
        CodedTable table = coded(
                Columns.builder()
                        .numbers(
                                "a",
                                IntStream.range(0, rows).mapToDouble(Math::sin).toArray())
                        .numbers(
                                "note",
                                IntStream.range(0, rows)
                                        .mapToDouble(i -> i < 9 ? i : GAP)
                                        .toArray())
                        .text("shop", text(rows, i -> "shop" + i % 1000))
                        .text("name", text(rows, i -> "name" + i))
                        .text("kind", text(rows, i -> i < 50 ? null : "one")),
                rows,
                Missing.DROP);

        assertThat(table.rows()).isEqualTo(rows);
        assertThat(table.columns())
                .extracting(ColumnUse::role, ColumnUse::missing)
                .containsExactly(
                        tuple(Role.PREDICTOR, 0L),
                        tuple(Role.EMPTY, 2991L),
                        tuple(Role.PREDICTOR, 0L),
                        tuple(Role.IDENTIFIER, 0L),
                        tuple(Role.CONSTANT, 50L),
                        tuple(Role.TARGET, 0L));
    }

    /** The features of a row without gaps and its inputs must give the same index, whatever was pooled. */
    @Property(tries = 40, seed = "1")
    void loadingsOfFeaturesGiveTheIndexOfTheInputs(@ForAll Random random) {
        int rows = 60;
        String[] site =
                text(rows, i -> random.nextInt(9) == 0 ? null : "level" + (int) (3 * Math.abs(random.nextGaussian())));
        double[] dose = random.doubles(rows).map(u -> u < 0.1 ? GAP : u).toArray();
        CodedTable table = coded(Columns.builder().text("site", site).numbers("dose", dose), rows, Missing.FILL);
        Coding coding = table.coding();
        double[] loadings = Vectors.gaussian(coding.width(), random);
        double[][] inputs = inputs(table);
        int[] all = {0, 1};
        double shift = Vectors.dot(
                loadings,
                coding.inputs(coding.ofFeatures(new double[coding.features().size()], all)
                        .values()));

        for (int i = 0; i < rows; i++) {
            // A rare level has no feature.
            if (site[i] != null && Collections.frequency(Arrays.asList(site), site[i]) < 3) {
                continue;
            }
            String level = "site=" + site[i];
            double number = dose[i];
            double[] features = coding.features().stream()
                    .mapToDouble(name ->
                            name.equals("dose") ? number : level.equals("site=null") ? GAP : name.equals(level) ? 1 : 0)
                    .toArray();
            assertThat(coding.inputs(coding.ofFeatures(features, all).values()))
                    .containsExactly(inputs[i], within(1e-12));
            if (site[i] != null && !Double.isNaN(number)) {
                assertThat(Vectors.dot(coding.toFeatures(loadings), features) + shift)
                        .isCloseTo(Vectors.dot(loadings, inputs[i]), within(1e-12));
            }
        }
    }

    @Property(tries = 20, seed = "2")
    void aContributionIsTheDeviationOfAColumnsPartInTheIndex(@ForAll Random random) {
        int rows = 200;
        CodedTable table = coded(
                Columns.builder()
                        .text("site", text(rows, i -> i % 10 == 0 ? null : "level" + random.nextInt(4)))
                        .numbers(
                                "dose",
                                random.doubles(rows)
                                        .map(u -> u < 0.2 ? GAP : 1 / u)
                                        .toArray()),
                rows,
                Missing.FILL);
        Coding coding = table.coding();
        double[] loadings = Vectors.gaussian(coding.width(), random);
        Matrix moments = TestCore.get().moments().ofEachPredictor(table.blocks(), coding.width());

        double[] contributions = coding.contributions(loadings, moments.row(0), moments.row(1));

        for (int k : new int[] {0, 1}) {
            double[] parts = Arrays.stream(inputs(table))
                    .mapToDouble(row -> Vectors.dot(coding.part(row, k), coding.part(loadings, k)))
                    .toArray();
            double mean = Arrays.stream(parts).average().orElseThrow();
            assertThat(Math.abs(contributions[k]))
                    .isCloseTo(
                            Math.sqrt(Arrays.stream(parts)
                                            .map(part -> (part - mean) * (part - mean))
                                            .sum()
                                    / rows),
                            within(1e-9));
        }
    }

    @Test
    void columnsMustFitTogether() {
        assertThatThrownBy(() ->
                        Columns.builder().numbers("a", 1, 2).text("b", "x").build())
                .hasMessage("'a' has 2 rows, but 'b' has 1");
        assertThatThrownBy(() ->
                        Columns.builder().numbers("a", 1).booleans("a", true).build())
                .hasMessage("two columns are named 'a'");
        assertThatThrownBy(() -> coded(Columns.builder().numbers("a", 1, Double.POSITIVE_INFINITY), 2, Missing.FILL))
                .hasMessageContaining("row 2, column 'a'");
        assertThatThrownBy(() ->
                        coded(Columns.builder().text("a", text(50, i -> i == 3 ? "1o" : "" + i % 7)), 50, Missing.FILL))
                .hasMessage("column 'a' holds numbers, but '1o' is none");
    }

    @Property(tries = 100, seed = "3")
    void theOrderOfTheRowsChangesNoCoding(@ForAll Random random) {
        int rows = 40 + random.nextInt(200);
        String[] site = text(
                rows,
                i -> random.nextInt(9) == 0
                        ? null
                        : (random.nextBoolean() ? "site" : "Site") + (int) (3 * Math.abs(random.nextGaussian())));
        String[] day = text(
                rows,
                i -> LocalDate.of(2020, 1, 1).plusDays(random.nextInt(900)).toString());
        double[] dose =
                random.doubles(rows).map(u -> u < 0.1 ? GAP : Math.rint(30 * u)).toArray();
        List<Integer> order = new ArrayList<>(IntStream.range(0, rows).boxed().toList());
        Collections.shuffle(order, random);

        CodedTable given =
                coded(Columns.builder().text("site", site).text("day", day).numbers("dose", dose), rows, Missing.FILL);
        CodedTable shuffled = coded(
                Columns.builder()
                        .text("site", text(rows, i -> site[order.get(i)]))
                        .text("day", text(rows, i -> day[order.get(i)]))
                        .numbers(
                                "dose", order.stream().mapToDouble(i -> dose[i]).toArray()),
                rows,
                Missing.FILL);

        double[][] inputs = inputs(given);
        assertThat(shuffled.coding().features()).isEqualTo(given.coding().features());
        assertThat(inputs(shuffled))
                .isDeepEqualTo(order.stream().map(i -> inputs[i]).toArray(double[][]::new));
    }
}
