package io.zonal.diagnostics.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.zonal.api.Notice;
import io.zonal.api.Vectors;
import io.zonal.api.data.RowTags;
import io.zonal.testkit.TestCore;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowDependenceTest {
    private final RandomGenerator random = new SplittableRandom(1);

    private double[] autoregression(int rows, double factor) {
        double[] values = Vectors.gaussian(rows, random);
        for (int i = 1; i < rows; i++) {
            values[i] += factor * values[i - 1];
        }
        return values;
    }

    private static Optional<RowDependence> noticed(NumberRows numbers) {
        return RowDependence.noticed(numbers.table(), numbers.rows(), TestCore.get());
    }

    /** Bartlett: two autoregressions with the factors a and b count {@code (1 + a b) / (1 - a b)} rows as one. */
    @ParameterizedTest
    @CsvSource({"0, 0.9", "0.5, 0.5", "0.9, 0.6", "0.9, 0.9"})
    void theMemoryOfTwoSeriesIsBartletts(double ofTarget, double ofColumn) {
        NumberRows numbers = NumberRows.of(autoregression(30_000, ofTarget), autoregression(30_000, ofColumn));
        TimeSeries series = new TimeSeries(
                new SampledColumns(numbers.rows(), numbers.table()),
                numbers.rows().tags().get(RowTags.Kind.PLACE));

        assertThat(series.memory())
                .isCloseTo((1 + ofTarget * ofColumn) / (1 - ofTarget * ofColumn), withinPercentage(15));
    }

    @Test
    void slowSeriesAreHeldOutInBlocks() {
        NumberRows numbers = NumberRows.of(autoregression(500, 0.9), autoregression(500, 0.9), autoregression(500, 0));

        assertThat(noticed(numbers).orElseThrow().isSeries()).isTrue();
    }

    @Test
    void replicatesAreHeldOutBySubject() {
        double[][] columns = new double[6][];
        Arrays.setAll(columns, j -> {
            double[] subjects = Vectors.gaussian(40, random);
            return IntStream.range(0, 200)
                    .mapToDouble(i -> subjects[i % 40] + 0.03 * random.nextGaussian())
                    .toArray();
        });

        assertThat(noticed(NumberRows.of(Vectors.gaussian(200, random), columns))
                        .orElseThrow()
                        .warnings())
                .singleElement()
                .extracting(Notice::text)
                .asString()
                .contains("200 rows form 40 sets");
    }

    @Property(tries = 30, seed = "1", shrinking = ShrinkingMode.OFF)
    void independentRowsAreLeftAloneThoughTheyAreSortedAndRounded(
            @ForAll long seed, @ForAll @IntRange(min = 2, max = 6) int width) {
        RandomGenerator draws = new SplittableRandom(seed);
        double[][] columns = new double[width][];
        Arrays.setAll(
                columns,
                j -> Arrays.stream(Vectors.gaussian(300, draws))
                        .map(x -> Math.rint(10 * x) / 10)
                        .toArray());
        Arrays.sort(columns[0]);
        double[] y =
                Arrays.stream(columns[0]).map(x -> x + draws.nextGaussian()).toArray();

        assertThat(noticed(NumberRows.of(y, columns))).isEmpty();
    }

    @Property(tries = 50, seed = "2")
    void linkageNumbersTightSetsInTheOrderOfTheirFirstRows(
            @ForAll @Size(min = 1, max = 40) List<@IntRange(max = 7) Integer> sets) {
        double[][] rows = sets.stream()
                .map(set -> new double[] {set + 0.1 * random.nextDouble(), 0.1 * random.nextDouble()})
                .toArray(double[][]::new);
        List<Integer> byFirstRow = sets.stream().distinct().toList();

        assertThat(Linkage.of(rows, 0.5, rows.length))
                .containsExactly(sets.stream().mapToInt(byFirstRow::indexOf).toArray());
    }
}
