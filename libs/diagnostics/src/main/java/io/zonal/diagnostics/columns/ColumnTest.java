package io.zonal.diagnostics.columns;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What held-out rows say about a column, or a set of near copies.
 *
 * @param importance the share of the loss without any predictor that only these columns remove
 */
public record ColumnTest(
        ColumnSet columns, double importance, double standardError, double pValue, boolean isSelected) {

    /** Returns the result for a column that the model does not read, or that was not tested. */
    static ColumnTest none(int column) {
        return new ColumnTest(new ColumnSet(List.of(column), List.of()), 0, 0, 1, false);
    }

    /** Selects by the rule of Benjamini and Hochberg, and puts the selected first, each kind by importance. */
    static List<ColumnTest> selecting(List<ColumnTest> tests, double falseDiscoveryRate) {
        double[] sorted =
                tests.stream().mapToDouble(ColumnTest::pValue).sorted().toArray();
        double limit = IntStream.range(0, sorted.length)
                .filter(k -> sorted[k] <= falseDiscoveryRate * (k + 1) / sorted.length)
                .mapToDouble(k -> sorted[k])
                .max()
                .orElse(-1);
        return tests.stream()
                .map(test -> new ColumnTest(
                        test.columns, test.importance, test.standardError, test.pValue, test.pValue <= limit))
                .sorted(Comparator.comparing((ColumnTest test) -> !test.isSelected)
                        .thenComparingDouble(test -> -test.importance))
                .toList();
    }
}
