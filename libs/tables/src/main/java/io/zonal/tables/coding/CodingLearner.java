package io.zonal.tables.coding;

import io.zonal.api.BadInputException;
import io.zonal.api.Notice;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Storage;
import io.zonal.api.store.BlockStore;
import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.Missing;
import io.zonal.tables.reading.TypedColumn;
import io.zonal.tables.reading.TypedRows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Learns a {@link Coding} from rows that have been read, in at most two passes and in bounded memory. */
public final class CodingLearner {
    /** The most features, and the most inputs. */
    public static final int MOST_FEATURES = 100_000;

    /** A column is nearly empty if fewer than one row in this many has a value: dropping would lose nearly all rows. */
    private static final int NEARLY_EMPTY = 10;

    /** Where gaps are filled, this many values are worth keeping, however many rows lack one. */
    private static final int ENOUGH_VALUES = 30;

    private final TypedRows typed;
    private final List<TypedColumn> predictors;
    private final Missing missing;
    private final Profile.Pass profiling;

    /** The rows that a loading needs. In a table of frequencies, one stands for many. */
    private final int fewestRows;

    /** Prepares to code rows. */
    public CodingLearner(TypedRows typed, Missing missing) {
        this.typed = typed;
        this.predictors = typed.predictors();
        this.missing = missing;
        boolean hasCounts = typed.columns().stream().anyMatch(column -> column.role() == Role.COUNT);
        this.fewestRows = hasCounts ? 1 : LevelPooling.FEWEST_ROWS;
        this.profiling = new Profile.Pass(
                Stream.concat(predictors.stream(), Stream.of(typed.target()))
                        .map(column -> column.hasLevels() ? column.levels().size() + 1 : 0)
                        .toList(),
                missing == Missing.FILL,
                hasCounts);
    }

    /** Returns the coded rows. */
    public CodedTable learn(Storage storage) {
        Blocks<RawBlock> blocks = typed.stored().blocks().apply(storage);

        Profile all = profiling.over(blocks, typed.stored().kept(), typed.hasGaps());
        List<ColumnCoding> ofAll =
                positions().mapToObj(j -> coding(j, all, isNearlyEmpty(j, all))).toList();
        int[] gappy = positions()
                .filter(j -> ofAll.get(j).width() > 0 && all.gaps(j) > 0)
                .toArray();
        RowNotices rows = new RowNotices(typed, gappy, all);
        if (missing == Missing.FILL || gappy.length == 0) {
            return coded(blocks, ofAll, all, all, rows.ofFilling(() -> gappyRows(blocks, gappy, all)));
        }
        Blocks<RawBlock> complete = CodedBlocks.complete(blocks, gappy);
        Profile kept = complete.accumulate(profiling);
        List<Notice> notices = rows.ofDropping(kept.rows());
        return coded(
                complete,
                positions()
                        .mapToObj(j -> coding(j, kept, ofAll.get(j).width() == 0))
                        .toList(),
                all,
                kept,
                notices);
    }

    /** Gaps in a column that was set aside do not count. */
    private long gappyRows(Blocks<RawBlock> blocks, int[] gappy, Profile all) {
        return positions().filter(j -> all.gaps(j) > 0).count() == gappy.length
                ? all.rowsWithGaps()
                : all.rows() - CodedBlocks.count(CodedBlocks.complete(blocks, gappy));
    }

    private IntStream positions() {
        return IntStream.range(0, predictors.size());
    }

    private boolean isNearlyEmpty(int column, Profile all) {
        long values = all.rows() - all.gaps(column);
        return values == 0
                || (!predictors.get(column).insisted()
                        && values * NEARLY_EMPTY < all.rows()
                        && (missing == Missing.DROP || values < ENOUGH_VALUES));
    }

    private ColumnCoding coding(int position, Profile profile, boolean isUnused) {
        TypedColumn column = predictors.get(position);
        long gaps = missing == Missing.FILL ? profile.gaps(position) : 0;
        if (!column.hasLevels()) {
            int width = gaps >= fewestRows ? 2 : 1;
            return new NumberCoding(column.name(), isUnused ? 0 : width, profile.median(position), gaps);
        }
        LevelCoding levels =
                LevelPooling.of(column, profile.levels(position), profile.observations(position), gaps, fewestRows);
        return isUnused || levels.width() == 0 ? LevelPooling.unused(levels) : levels;
    }

    private CodedTable coded(
            Blocks<RawBlock> blocks, List<ColumnCoding> columns, Profile all, Profile kept, List<Notice> ofRows) {
        Coding coding = new Coding(columns, missing)
                .withCodes(typed.codes())
                .withForms(typed.forms())
                .withDates(typed.dates());
        List<ColumnUse> uses = uses(coding, all);
        check(coding, uses);
        TypedColumn target = typed.target();
        List<String> classes = IntStream.range(0, target.levels().size())
                .filter(level -> kept.levels(predictors.size())[level] > 0)
                .mapToObj(target.levels()::get)
                .toList();
        int[][] slots = Stream.concat(
                        positions()
                                .mapToObj(j -> columns.get(j) instanceof LevelCoding levels
                                        ? slots(predictors.get(j).levels(), levels.levels())
                                        : new int[0]),
                        Stream.of(slots(target.levels(), classes)))
                .toArray(int[][]::new);
        CodedTable table = new CodedTable(
                coding,
                CodedBlocks.values(blocks, slots),
                kept.rows(),
                target.name(),
                classes,
                uses,
                Stream.of(typed.notices(), ofRows, ofRareClasses(kept))
                        .flatMap(List::stream)
                        .toList(),
                typed.places());
        return table.hasWeights() ? Weights.scaled(table) : table;
    }

    /** Unlike a rare level, a rare class is not pooled, as each row needs its own. */
    private List<Notice> ofRareClasses(Profile kept) {
        long rare = Arrays.stream(kept.observations(predictors.size()))
                .filter(rows -> rows > 0 && rows < LevelPooling.FEWEST_ROWS)
                .count();
        return rare == 0
                ? List.of()
                : List.of(new Notice((rare == 1 ? "a class" : rare + " classes") + " of '"
                        + typed.target().name() + (rare == 1 ? "' has" : "' have")
                        + " fewer than three rows, and the results name every class"));
    }

    /** Returns the position of each stored code among the levels that were kept, or nothing if none moves. */
    private static int[] slots(List<String> stored, List<String> kept) {
        if (stored.equals(kept)) {
            return new int[0];
        }
        Map<String, Integer> positions = new HashMap<>();
        kept.forEach(level -> positions.put(level, positions.size()));
        return IntStream.rangeClosed(0, stored.size())
                .map(code -> code < stored.size() ? positions.getOrDefault(stored.get(code), kept.size()) : kept.size())
                .toArray();
    }

    private List<ColumnUse> uses(Coding coding, Profile all) {
        List<ColumnUse> uses = new ArrayList<>();
        int next = 0;
        for (TypedColumn column : typed.columns()) {
            int position = column.role() == Role.PREDICTOR ? next++ : -1;
            ColumnUse use = new ColumnUse(
                    column.name(),
                    column.role(),
                    column.reason(),
                    typed.stored().gaps().get(uses.size()),
                    column.hasLevels(),
                    position);
            uses.add(position >= 0 && coding.columns().get(position).width() == 0 ? withoutInputs(use, all) : use);
        }
        return uses;
    }

    private ColumnUse withoutInputs(ColumnUse use, Profile all) {
        TypedColumn column = predictors.get(use.position());
        long values = all.rows() - all.gaps(use.position());
        if (isNearlyEmpty(use.position(), all)) {
            return use.setAside(Role.EMPTY, "has a value in only " + values + " of " + all.rows() + " rows");
        }
        if (column.levels().isEmpty() && !column.reason().isEmpty()) {
            return use.setAside(Role.IDENTIFIER, column.reason());
        }
        long commonest = Arrays.stream(all.levels(use.position()))
                .limit(column.levels().size())
                .max()
                .orElse(0);
        return values - commonest < fewestRows
                ? use.setAside(
                        Role.CONSTANT, commonest == values ? "has one value" : "has one value in nearly all rows")
                : use.setAside(Role.UNUSABLE, "has too few rows for each of its levels");
    }

    private static void check(Coding coding, List<ColumnUse> uses) {
        if (coding.width() == 0) {
            ColumnUse first =
                    uses.stream().filter(use -> use.position() == 0).findFirst().orElseThrow();
            throw new BadInputException("no predictor is left: column '" + first.name() + "' " + first.reason());
        }
        if (Math.max(coding.width(), coding.features().size()) > MOST_FEATURES) {
            throw new BadInputException("the coded table has more than the limit of " + MOST_FEATURES + " columns");
        }
        if (Set.copyOf(coding.features()).size() < coding.features().size()) {
            throw new BadInputException(
                    "a column has the name that the level of another gets, as in column=level; rename it");
        }
        BlockStore.requireRoomForBlocks("coding " + coding.width() + " columns", coding.width());
    }
}
