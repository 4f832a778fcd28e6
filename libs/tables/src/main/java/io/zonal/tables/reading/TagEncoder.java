package io.zonal.tables.reading;

import io.zonal.api.Seeds;
import io.zonal.api.data.RowTags.Kind;
import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.dates.DateColumn;
import io.zonal.tables.source.Cells;
import io.zonal.tables.source.MissingCodes;
import io.zonal.tables.source.Row;
import io.zonal.tables.source.RowSource;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what a row says about itself: its place, and its weight, group and time where the user named such columns. */
final class TagEncoder implements Serializable {

    private static final long serialVersionUID = 1;

    /** A hash has this many bits, which a double holds exactly. */
    private static final int HASH_BITS = 50;

    /** Some programs write a whole number with a point. */
    private static final Pattern WHOLE = Pattern.compile("^(-?\\d+)\\.0+$");

    /** The roles whose columns hold amounts. A row in which one is 0 tells nothing, and is left out. */
    static final Set<Role> AMOUNTS = Set.of(Role.WEIGHT, Role.COUNT, Role.EXPOSURE);

    private final List<Tag> tags = new ArrayList<>();
    private final List<Tag> targets = new ArrayList<>();
    private final @Nullable DateColumn times;

    /** The targets in which a blank is a gap, and no class. */
    private final int[] needed;

    private record Tag(Role role, int column, String name) implements Serializable {}

    TagEncoder(RowSource source, ColumnSelection selection, Optional<DateColumn> times, IntPredicate isTicked) {
        this.needed = selection.targets().stream()
                .mapToInt(column -> column)
                .filter(isTicked.negate())
                .toArray();
        Map<Role, Integer> columns = selection.tags();
        if (selection.targets().size() > 1) {
            selection.targets().stream()
                    .sorted()
                    .forEach(column -> targets.add(
                            new Tag(Role.TARGET, column, source.names().get(column))));
        }
        new TreeMap<>(columns)
                .forEach((role, column) ->
                        tags.add(new Tag(role, column, source.names().get(column))));
        this.times = times.orElse(null);
    }

    List<Kind> kinds() {
        return Stream.of(
                        Stream.of(Kind.PLACE),
                        tags.stream().map(tag -> kindOf(tag.role())),
                        targets.stream().limit(1).map(any -> Kind.TARGETS))
                .flatMap(kinds -> kinds)
                .toList();
    }

    private static Kind kindOf(Role role) {
        return switch (role) {
            case GROUP -> Kind.GROUP;
            case TIME -> Kind.TIME;
            case WEIGHT, COUNT -> Kind.WEIGHT;
            case EXPOSURE -> Kind.EXPOSURE;
            case OFFSET -> Kind.OFFSET;
            default -> throw new IllegalArgumentException(role + " does not describe a row");
        };
    }

    /** Writes the tags from a position on, and returns whether the row counts. An amount of 0 is noted as a gap in its column. */
    boolean encode(Row row, MissingCodes codes, double[] values, int from, long[] gaps) {
        values[from] = (double) row.position();
        if (!targets.isEmpty()) {
            Row coded = codes.appliedTo(row);
            if (Arrays.stream(needed).anyMatch(coded::isGap)) {
                return false;
            }
            values[from + 1 + tags.size()] = hashOfTargets(coded);
        }
        boolean counts = true;
        for (int k = 0; k < tags.size(); k++) {
            Tag tag = tags.get(k);
            values[from + 1 + k] = read(tag, row, codes);
            if (counts && AMOUNTS.contains(tag.role()) && values[from + 1 + k] == 0) {
                gaps[tag.column()]++;
                counts = false;
            }
        }
        return counts;
    }

    private double hashOfTargets(Row row) {
        long hash = 0;
        for (Tag target : targets) {
            String cell = row.text(target.column());
            hash = Seeds.derive(
                    hash,
                    Cells.looksNumeric(cell)
                            ? Double.doubleToLongBits(row.boundedNumber(target.column(), target.name()) + 0.0)
                            : Cells.hash(cell));
        }
        return (double) (hash >>> (Long.SIZE - HASH_BITS));
    }

    private double read(Tag tag, Row row, MissingCodes codes) {
        // Groups and times are often numbered, and then pass through any positive code.
        boolean mayBeCode = holdsNumbers(tag.role()) || row.text(tag.column()).startsWith("-");
        String cell = (mayBeCode ? codes.appliedTo(row) : row).text(tag.column());
        // A group may well be called NA.
        String what = tag.role().name().toLowerCase(Locale.ROOT);
        if (tag.role() == Role.GROUP ? cell.isEmpty() : Cells.isMissing(cell)) {
            throw row.fault(tag.name(), "every row needs " + Row.withArticle(what));
        }
        return switch (tag.role()) {
            case GROUP -> (double) (Cells.hash(WHOLE.matcher(cell).replaceFirst("$1")) >>> (Long.SIZE - HASH_BITS));
            case TIME -> time(tag, row);
            case OFFSET -> row.required(tag.column(), tag.name(), what);
            case COUNT -> whole(tag, row, row.amount(tag.column(), tag.name(), what));
            default -> row.amount(tag.column(), tag.name(), what);
        };
    }

    static boolean holdsNumbers(Role role) {
        return AMOUNTS.contains(role) || role == Role.OFFSET;
    }

    private static double whole(Tag tag, Row row, double count) {
        if (count != Math.rint(count)) {
            throw row.fault(tag.name(), "a count must be a whole number, not " + Cells.textOf(count));
        }
        return count;
    }

    private double time(Tag tag, Row row) {
        double time = Objects.requireNonNull(times).time(row, tag.column());
        if (Double.isNaN(time)) {
            throw row.fault(
                    tag.name(),
                    Cells.quoted(row.text(tag.column())) + " is neither a number nor a date such as 2024-03-15");
        }
        return time;
    }
}
