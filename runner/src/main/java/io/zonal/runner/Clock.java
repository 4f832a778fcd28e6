package io.zonal.runner;

import com.google.common.math.PairedStatsAccumulator;
import io.zonal.api.data.RowTags;
import io.zonal.model.Scorecards;
import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.coding.CodedTable;
import io.zonal.tables.coding.Coding;
import io.zonal.tables.dates.DatePart;
import io.zonal.toolkit.order.Ranks;
import io.zonal.training.ModelRows;
import io.zonal.validation.Folds;
import io.zonal.validation.RowSet;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The trend along which the folds of a series run forward: that of the column of times, or of dates by which the rows are sorted.
 *
 * @param column its place in the coding
 * @param origin where the held-out rows begin
 * @param horizon the length of a fold
 */
record Clock(int column, double origin, double horizon) {
    /** Rows that share a date keep the ranks from agreeing fully. */
    private static final double SAME_ORDER = 0.97;

    /** Returns that of a series, if its later rows can judge a model. */
    static Optional<Clock> of(CodedTable table, ModelRows rows) {
        RowSet values = rows.values();
        Coding coding = table.coding();
        Optional<String> named = table.nameOf(Role.TIME).map(DatePart.TREND::nameIn);
        return IntStream.range(0, coding.columns().size())
                .filter(k -> values.tags().areSeries() && coding.partOfDate(k).equals(Optional.of(DatePart.TREND)))
                .filter(k -> named.map(coding.columns().get(k).name()::equals)
                        .orElseGet(() -> orders(values.column(k), values.tags())))
                .limit(1)
                .filter(k -> rows.forwardAlong(k).canJudge())
                .mapToObj(k -> along(k, values.column(k)))
                .findFirst();
    }

    private static Clock along(int column, double[] times) {
        Folds folds = Folds.forward(times);
        DoubleSummaryStatistics held = IntStream.range(0, times.length)
                .filter(i -> folds.of(i) != Folds.NONE)
                .mapToDouble(i -> times[i])
                .summaryStatistics();
        return new Clock(column, held.getMin(), (held.getMax() - held.getMin()) / Folds.COUNT);
    }

    /** Says how a model was judged, and what became of its trend. */
    String note(Scorecards indices) {
        return "the model was judged on the later half of the rows, in " + Folds.COUNT
                + " stretches, each by a fit to the rows before it"
                + indices.of(column)
                        .map(trend -> trend.isCurved() ? "; its trend stays at its last level" : "; its trend goes on")
                        .orElse("; it has no trend");
    }

    private static boolean orders(double[] dates, RowTags tags) {
        if (Arrays.stream(dates).anyMatch(Double::isNaN)
                || Arrays.stream(dates).distinct().limit(Folds.COUNT).count() < Folds.COUNT) {
            return false;
        }
        double[] first = Ranks.of(dates);
        double[] second = Ranks.of(tags.get(RowTags.Kind.TIME));
        PairedStatsAccumulator pairs = new PairedStatsAccumulator();
        IntStream.range(0, first.length).forEach(i -> pairs.add(first[i], second[i]));
        return Math.abs(pairs.pearsonsCorrelationCoefficient()) > SAME_ORDER;
    }
}
