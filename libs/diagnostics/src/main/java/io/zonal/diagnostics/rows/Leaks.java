package io.zonal.diagnostics.rows;

import com.google.common.math.PairedStatsAccumulator;
import io.zonal.api.Notice;
import io.zonal.tables.coding.CodedTable;
import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.NumberCoding;
import io.zonal.tables.source.Names;
import io.zonal.toolkit.order.Ranks;
import io.zonal.validation.Folds;
import io.zonal.validation.RowSet;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Names the predictors that are the target over again: in another unit, on another scale, or under other names. */
public final class Leaks {
    /** A rounded copy leaves less than this share of the variance, and of that of the ranks. */
    private static final double ROUNDED = 0.005;

    /** A copy on another scale, such as the logarithm, leaves less than this of the ranks' alone. */
    private static final double RESCALED = 1e-4;

    /** Ranks are dear, so they are compared only where a line leaves less than this. */
    private static final double UNRELATED = 0.9;

    private Leaks() {}

    /** Takes a sample of the inputs. */
    public static Optional<Notice> among(RowSet sample, CodedTable table) {
        Coding coding = table.coding();
        List<String> copies = IntStream.range(0, coding.columns().size())
                .filter(k -> coding.columns().get(k).width() > 0
                        && coding.partOfDate(k).isEmpty()
                        && isCopy(sample, table, k))
                .mapToObj(k -> coding.columns().get(k).name())
                .toList();
        return Optional.of(copies)
                .filter(names -> !names.isEmpty())
                .map(names -> new Notice(Names.quoted(names) + (names.size() == 1 ? " is a copy" : " are copies")
                        + " of the target '" + table.target()
                        + "', up to its unit, and so likely a leak; exclude what will not be known for new rows"));
    }

    private static boolean isCopy(RowSet sample, CodedTable table, int column) {
        Coding coding = table.coding();
        int first = coding.start(column);
        boolean isNumber = coding.columns().get(column) instanceof NumberCoding;
        double[] values = isNumber ? sample.column(first) : levels(sample, first, coding.start(column + 1));
        double fill = coding.columns().get(column) instanceof NumberCoding number && number.gaps() > 0
                ? number.fill()
                : Double.NaN;
        int[] rows =
                IntStream.range(0, values.length).filter(i -> values[i] != fill).toArray();
        double[] x = RowSet.select(values, rows);
        double[] y = RowSet.select(sample.labels(), rows);
        if (rows.length < Folds.FEWEST_ROWS) {
            return false;
        }
        if (!isNumber || !table.classes().isEmpty()) {
            return decides(x, y) && decides(y, x) && Arrays.stream(y).anyMatch(label -> label != y[0]);
        }
        double ofValues = unexplained(x, y);
        return ofValues < UNRELATED
                && unexplained(Ranks.of(x), Ranks.of(y)) < (ofValues < ROUNDED ? ROUNDED : RESCALED);
    }

    /** Numbers each row by its indicator that is 1. */
    private static double[] levels(RowSet sample, int from, int to) {
        return IntStream.range(0, sample.count())
                .mapToDouble(i -> IntStream.range(from, to)
                        .filter(j -> sample.column(j)[i] == 1)
                        .findFirst()
                        .orElse(-1))
                .toArray();
    }

    private static boolean decides(double[] cause, double[] effect) {
        Map<Double, Double> seen = new HashMap<>();
        return IntStream.range(0, cause.length)
                .allMatch(i -> seen.computeIfAbsent(cause[i], any -> effect[i]) == effect[i]);
    }

    private static double unexplained(double[] x, double[] y) {
        PairedStatsAccumulator pairs = new PairedStatsAccumulator();
        IntStream.range(0, x.length).forEach(i -> pairs.add(x[i], y[i]));
        double variances = pairs.xStats().populationVariance() * pairs.yStats().populationVariance();
        return variances > 0 ? 1 - Math.pow(pairs.populationCovariance(), 2) / variances : 1;
    }
}
