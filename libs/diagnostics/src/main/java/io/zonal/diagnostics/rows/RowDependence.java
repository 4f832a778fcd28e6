package io.zonal.diagnostics.rows;

import io.zonal.api.BadInputException;
import io.zonal.api.Notice;
import io.zonal.api.Setting;
import io.zonal.api.core.Core;
import io.zonal.api.data.RowTags.Kind;
import io.zonal.model.heldout.Splitter;
import io.zonal.model.penalised.RowSet;
import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.coding.CodedTable;
import io.zonal.toolkit.Ranks;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * How the rows of a table depend on each other, as the user declared or as a sample shows.
 *
 * @param table the same rows, tagged with their groups or their blocks of time
 * @param note how they are held out
 */
public record RowDependence(CodedTable table, String note, List<Notice> warnings) {

    /** With fewer groups or blocks, only a very strong signal can be told from chance. */
    private static final int FEW = 10;

    /** Up to this many groups are numbered, so that each fold gets its share of them. */
    private static final int MOST_NUMBERED = 1000;

    private static final String BEYOND_DRIFT = ", and a gain counted as signal only if it was more than a common drift";

    /** Returns what the columns of groups and times say, if the user named any. */
    public static Optional<RowDependence> declared(CodedTable table, RowSet sample) {
        return table.nameOf(Role.GROUP)
                .map(name -> ofGroups(table, sample, name))
                .or(() -> table.nameOf(Role.TIME).map(name -> ofTimes(table, sample, name)));
    }

    /** Looks for near copies of rows, and for rows that follow one another closely. */
    public static Optional<RowDependence> noticed(CodedTable table, RowSet sample, Core core) {
        if (!sample.tags().has(Kind.PLACE) || sample.count() < Splitter.FEWEST_ROWS) {
            return Optional.empty();
        }
        SampledColumns columns = new SampledColumns(sample, table);
        Optional<int[]> sets = new NearCopyRows(columns, core).sets();
        Optional<Series> series =
                Optional.of(new Series(columns, sample.tags().get(Kind.PLACE))).filter(Series::followsClosely);
        // Neighbours in a slow series are near copies too, but its memory reaches further.
        return series.filter(slow -> sets.isEmpty() || slow.memory() > 2.0 * sample.count() / count(sets.get()))
                .map(slow -> ofOrder(table, slow))
                .or(() -> sets.map(found -> ofCopies(table, sample, found)));
    }

    private static int count(int[] sets) {
        return (int) Arrays.stream(sets).distinct().count();
    }

    private static RowDependence ofGroups(CodedTable table, RowSet sample, String column) {
        double[] names =
                Arrays.stream(sample.tags().get(Kind.GROUP)).sorted().distinct().toArray();
        if (names.length < 2) {
            throw new BadInputException("'" + column + "' puts all rows in one group, so none can be held out");
        }
        return new RowDependence(
                names.length > MOST_NUMBERED ? table : table.retagged(new Renumbering(Kind.GROUP, names, k -> k)),
                "the groups of '" + column + "' were held out and shuffled whole"
                        + table.nameOf(Role.TIME)
                                .map(time -> ", each in the order of '" + time + "'")
                                .orElse(""),
                ifFew(names.length, "groups", column));
    }

    private static RowDependence ofTimes(CodedTable table, RowSet sample, String column) {
        double[] times = sample.tags().get(Kind.TIME);
        TimeBlocks blocks = new TimeBlocks(Kind.TIME, new Series(new SampledColumns(sample, table), times));
        if (blocks.count() < 2) {
            throw new BadInputException("'" + column + "' gives all rows the same time, so none can be held out");
        }
        return new RowDependence(
                table.retagged(blocks),
                "rows were held out and shuffled in " + blocks.count() + " blocks of '" + column + "'" + BEYOND_DRIFT,
                ifFew(blocks.count(), "times", column));
    }

    private static List<Notice> ifFew(int count, String what, String column) {
        return count >= FEW
                ? List.of()
                : List.of(new Notice("'" + column + "' has only " + count + " " + what
                        + ", so the tests can confirm only a strong signal that all of them share"));
    }

    private static RowDependence ofOrder(CodedTable table, Series series) {
        TimeBlocks blocks = new TimeBlocks(Kind.PLACE, series);
        return new RowDependence(
                table.retagged(blocks),
                "rows were held out and shuffled in " + blocks.count() + " blocks of their order" + BEYOND_DRIFT,
                List.of(new Notice(
                        "neighbouring rows follow one another closely, as in a time series, so their order was taken as time, "
                                + "and blocks of them were held out whole",
                        Setting.TIME)));
    }

    private static RowDependence ofCopies(CodedTable table, RowSet sample, int[] sets) {
        double[] places = sample.tags().get(Kind.PLACE);
        int[] order = Ranks.order(places);
        boolean isWhole = sample.count() == table.rows();
        return new RowDependence(
                table.retagged(new Renumbering(
                        Kind.PLACE,
                        Arrays.stream(order).mapToDouble(i -> places[i]).toArray(),
                        k -> sets[order[k]])),
                "rows were held out and shuffled in sets of near copies",
                List.of(new Notice(
                        "many rows are near copies of others, as replicates are: " + (isWhole ? "the " : "a random ")
                                + sample.count() + " rows form " + count(sets) + " sets, which were held out whole"
                                + (isWhole ? "" : "; copies among the other rows can still pass for signal"),
                        Setting.GROUP)));
    }
}
