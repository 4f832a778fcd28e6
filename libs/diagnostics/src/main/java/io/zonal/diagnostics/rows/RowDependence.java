package io.zonal.diagnostics.rows;

import io.zonal.api.BadInputException;
import io.zonal.api.Notice;
import io.zonal.api.Setting;
import io.zonal.api.core.Core;
import io.zonal.api.data.RowTags.Kind;
import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.coding.CodedTable;
import io.zonal.toolkit.order.Ranks;
import io.zonal.validation.Folds;
import io.zonal.validation.RowSet;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * How the rows of a table depend on each other, as the user declared or as a sample shows.
 *
 * @param tagging gives the same rows their groups or their blocks of time
 * @param isSeries whether blocks of time are held out, and not groups
 * @param note says so in words
 */
public record RowDependence(UnaryOperator<CodedTable> tagging, boolean isSeries, String note, List<Notice> warnings) {

    /** With fewer groups or blocks, only a very strong signal can be told from chance. */
    private static final int FEW = 10;

    /** Up to this many groups are numbered, so that each fold gets its share of them. */
    private static final int MOST_NUMBERED = 1000;

    /** Groups share a drift if, in order of time, so many rows count as one. */
    private static final double SHARED_MEMORY = 1.5;

    /** Copies that lie this share of the series apart are no mere neighbours in it. Two random rows lie a third apart. */
    private static final double APART = 0.15;

    /**
     * Returns what the columns of groups and times say, if the user named any.
     *
     * @param looksForCopies whether a series may also turn out to come in groups
     */
    public static Optional<RowDependence> declared(CodedTable table, RowSet sample, boolean looksForCopies, Core core) {
        return table.nameOf(Role.GROUP)
                .map(name -> ofGroups(sample, name).withSharedDrift(table, sample, sample.tags()::unit))
                .or(() -> table.nameOf(Role.TIME).map(name -> {
                    SampledColumns columns = new SampledColumns(sample, table);
                    double[] times = sample.tags().get(Kind.TIME);
                    return (looksForCopies && sample.count() >= Folds.FEWEST_ROWS
                                    ? new NearCopyRows(columns, core).sets()
                                    : Optional.<int[]>empty())
                            .filter(sets -> spread(sets, times) > APART)
                            .map(sets -> ofCopies(table, sample, sets).withSharedDrift(table, sample, i -> sets[i]))
                            .orElseGet(() -> ofTimes(new TimeSeries(columns, times), name));
                }));
    }

    /** Looks for near copies of rows, and for rows that follow one another closely. */
    public static Optional<RowDependence> noticed(CodedTable table, RowSet sample, Core core) {
        if (!sample.tags().has(Kind.PLACE) || sample.count() < Folds.FEWEST_ROWS) {
            return Optional.empty();
        }
        SampledColumns columns = new SampledColumns(sample, table);
        Optional<int[]> sets = new NearCopyRows(columns, core).sets();
        Optional<TimeSeries> series = Optional.of(
                        new TimeSeries(columns, sample.tags().get(Kind.PLACE)))
                .filter(TimeSeries::followsClosely);
        // Neighbours in a slow series are near copies too, but its memory reaches further.
        return series.filter(slow -> sets.isEmpty() || slow.memory() > 2.0 * sample.count() / count(sets.get()))
                .map(slow -> ofOrder(slow))
                .or(() -> sets.map(found -> ofCopies(table, sample, found)));
    }

    private static int count(int[] sets) {
        return (int) Arrays.stream(sets).distinct().count();
    }

    /** Returns how far apart two rows of one set lie on average, as a share of the series. */
    private static double spread(int[] sets, double[] times) {
        double[] ranks = Ranks.of(times);
        Map<Integer, Double> latest = new HashMap<>();
        DoubleStream.Builder distances = DoubleStream.builder();
        for (int i = 0; i < sets.length; i++) {
            Double other = latest.put(sets[i], ranks[i]);
            if (other != null) {
                distances.add(Math.abs(ranks[i] - other) / ranks.length);
            }
        }
        return distances.build().average().orElse(0);
    }

    private static RowDependence ofGroups(RowSet sample, String column) {
        double[] names =
                Arrays.stream(sample.tags().get(Kind.GROUP)).sorted().distinct().toArray();
        return new RowDependence(
                table -> names.length > MOST_NUMBERED
                        ? table
                        : table.retagged(new Renumbering(Kind.GROUP, names, k -> k)),
                false,
                "the groups of '" + column + "' were held out and shuffled whole",
                checked(names.length, "group", column));
    }

    /** Groups keep their times only if they were measured side by side, and drift together. */
    private RowDependence withSharedDrift(CodedTable table, RowSet sample, IntToLongFunction group) {
        return table.nameOf(Role.TIME)
                .map(column -> {
                    double[] times = sample.tags().get(Kind.TIME);
                    int[] order = Ranks.order(times);
                    long changes = IntStream.range(1, order.length)
                            .filter(k -> group.applyAsLong(order[k]) != group.applyAsLong(order[k - 1]))
                            .count();
                    return 2 * changes > order.length
                                    && new TimeSeries(new SampledColumns(sample, table), times).memory() > SHARED_MEMORY
                            ? new RowDependence(
                                    tagging,
                                    false,
                                    note + "; they drift together along '" + column
                                            + "', so only their differences at the same time counted as signal",
                                    warnings)
                            : new RowDependence(
                                    rows -> tagging.apply(rows).retagged(tags -> tags.without(Kind.TIME)),
                                    false,
                                    note + "; they share no drift along '" + column + "'",
                                    warnings);
                })
                .orElse(this);
    }

    private static RowDependence ofTimes(TimeSeries series, String column) {
        TimeBlocks blocks = new TimeBlocks(Kind.TIME, series);
        return inBlocks(blocks, "'" + column + "'", checked(blocks.count(), "time", column));
    }

    private static RowDependence ofOrder(TimeSeries series) {
        return inBlocks(
                new TimeBlocks(Kind.PLACE, series),
                "their order",
                List.of(new Notice(
                        "neighbouring rows follow one another closely, as in a time series, so their order was taken as time, "
                                + "and blocks of them were held out whole",
                        Setting.TIME)));
    }

    private static RowDependence inBlocks(TimeBlocks blocks, String along, List<Notice> warnings) {
        return new RowDependence(
                table -> table.retagged(blocks),
                true,
                "rows were held out and shuffled in " + blocks.count() + " blocks of " + along
                        + ", and a gain counted as signal only if it was more than a common drift",
                warnings);
    }

    /** Refuses too few groups or times for the folds, and warns of few. */
    private static List<Notice> checked(int count, String what, String column) {
        String has = "'" + column + "' has only " + count + " " + what + (count == 1 ? "" : "s");
        if (count < Folds.COUNT) {
            throw new BadInputException(has + ", and to test on new ones takes at least " + Folds.COUNT
                    + "; with so few, leave it as a predictor");
        }
        return count >= FEW
                ? List.of()
                : List.of(new Notice(has + ", so the tests can confirm only a strong signal that all of them share"));
    }

    private static RowDependence ofCopies(CodedTable table, RowSet sample, int[] sets) {
        double[] places = sample.tags().get(Kind.PLACE);
        int[] order = Ranks.order(places);
        boolean isWhole = sample.count() == table.rows();
        return new RowDependence(
                rows -> rows.retagged(new Renumbering(
                        Kind.PLACE,
                        Arrays.stream(order).mapToDouble(i -> places[i]).toArray(),
                        k -> sets[order[k]])),
                false,
                "sets of near copies were held out and shuffled whole",
                List.of(new Notice(
                        "many rows are near copies of others, as replicates are: " + (isWhole ? "the " : "a random ")
                                + sample.count() + " rows form " + count(sets) + " sets, which were held out whole"
                                + (isWhole ? "" : "; copies among the other rows can still pass for signal"),
                        Setting.GROUP)));
    }
}
