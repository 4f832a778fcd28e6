package io.zonal.tables.coding;

import static java.util.Objects.requireNonNull;

import io.zonal.api.BadInputException;
import io.zonal.api.Notice;
import io.zonal.api.Setting;
import io.zonal.api.data.Table;
import io.zonal.tables.dates.DateColumn;
import io.zonal.tables.dates.Dates;
import io.zonal.tables.source.Cells;
import io.zonal.tables.source.Flags;
import io.zonal.tables.source.Names;
import io.zonal.tables.source.NumberForms;
import io.zonal.tables.source.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Applies a coding to the rows of one source, whose columns it finds by name, and counts what it filled in. */
public final class RowCoder {
    private final Coding coding;
    private final int[] used;
    private final int[] positions;
    private final Dates.Reader dates;

    /** The positions of the dates that are read. */
    private final int[] dated;

    /** The names of the source's columns, with the model's spelling for those that it uses. */
    private final List<String> names;

    private final List<Notice> matching = new ArrayList<>();

    private final Map<String, Long> gaps = new LinkedHashMap<>();
    private final Map<String, Long> newLevels = new LinkedHashMap<>();
    private final Map<String, Long> beyondRange = new LinkedHashMap<>();
    private final Map<NumberForms.Assumption, Map<String, Long>> assumed = new EnumMap<>(NumberForms.Assumption.class);
    private String firstNewLevel = "";
    private String firstBeyondRange = "";
    private long rowsBeyondRange;

    /**
     * Finds the columns.
     *
     * @param used the places in the coding of the columns to read
     * @param isNamed whether the names are the user's; otherwise the columns may be found by their positions
     */
    public RowCoder(Coding coding, int[] used, List<String> names, boolean isNamed) {
        this.coding = coding;
        this.used = used;
        List<String> needed = coding.sources(Arrays.stream(used));
        List<String> known = isNamed || needed.isEmpty() ? names : guessNames(names, needed);
        Map<String, Integer> byName = new HashMap<>();
        IntStream.range(0, known.size()).forEach(j -> byName.putIfAbsent(known.get(j), j));
        if (!byName.keySet().containsAll(needed)) {
            addOtherSpellings(byName, known, needed);
        }
        List<String> absent =
                needed.stream().filter(name -> !byName.containsKey(name)).toList();
        if (!absent.isEmpty()) {
            throw new BadInputException(
                    "the model needs " + Names.listed(absent) + ", but the columns are " + Names.listed(names));
        }
        this.names = new ArrayList<>(known);
        needed.forEach(name -> this.names.set(requireNonNull(byName.get(name)), name));
        this.dates = coding.dates().in(this.names);
        this.dated = coding.dates().columns().stream()
                .map(DateColumn::name)
                .filter(needed::contains)
                .mapToInt(this.names::indexOf)
                .toArray();
        this.positions = Arrays.stream(used)
                .mapToObj(k -> coding.columns().get(k).name())
                .mapToInt(name -> coding.dates()
                        .part(name)
                        .map(dates::position)
                        .orElseGet(() -> requireNonNull(byName.get(name))))
                .toArray();
    }

    /** Finds names in another case or spacing, unless that is ambiguous. */
    private static void addOtherSpellings(Map<String, Integer> byName, List<String> known, List<String> needed) {
        Set<String> taken = Set.copyOf(needed);
        Map<String, List<Integer>> byFolded = IntStream.range(0, known.size())
                .filter(j -> !taken.contains(known.get(j)))
                .boxed()
                .collect(Collectors.groupingBy(j -> Cells.folded(known.get(j))));
        for (String name : needed) {
            List<Integer> matches = byName.containsKey(name) ? null : byFolded.remove(Cells.folded(name));
            if (matches != null && matches.size() == 1) {
                byName.put(name, matches.get(0));
            }
        }
    }

    /** Returns a row whose numbers and gaps are read as in the fit. */
    public Row asInFit(Row row) {
        return coding.codes()
                .appliedTo(coding.forms()
                        .onNewRow(
                                row,
                                names,
                                (what, name) -> assumed.computeIfAbsent(what, any -> new LinkedHashMap<>())
                                        .merge(name, 1L, Long::sum)));
    }

    /** Columns without names are all the model's predictors, or those that it uses, or else x1, x2, ... by position. */
    private List<String> guessNames(List<String> numbered, List<String> needed) {
        List<String> all = coding.sources();
        if (all.equals(Table.numberedFeatures(all.size())) && numbered.size() == all.size() + 1) {
            return all;
        }
        for (List<String> guess : List.of(all, needed)) {
            if (guess.size() == numbered.size()) {
                if (!guess.equals(Table.numberedFeatures(guess.size()))) {
                    matching.add(
                            new Notice("the columns have no names, so they were taken to be " + Names.listed(guess)));
                }
                return guess;
            }
        }
        if (!numbered.containsAll(needed)) {
            throw new BadInputException(
                    "the " + numbered.size() + " columns have no names, and the model needs " + Names.listed(needed));
        }
        matching.add(
                new Notice("the columns have no names, so " + Names.listed(needed) + " were found by their positions"));
        return numbered;
    }

    /** Codes a row, or refuses it. */
    public CodedRow code(Row asRead) {
        Row row = dates.appliedTo(asInFit(asRead));
        double[] values = new double[coding.columns().size()];
        for (int k = 0; k < used.length; k++) {
            ColumnCoding column = coding.columns().get(used[k]);
            values[used[k]] = coding.mayBeFlag(used[k])
                            && Flags.of(row.text(positions[k])).isPresent()
                    ? Flags.number(row, positions[k], column.name())
                    : column.read(row, positions[k]);
        }
        List<String> outside = new ArrayList<>();
        Map<String, String> written = new HashMap<>();
        for (int position : dated) {
            written.put(names.get(position), row.text(position));
        }
        CodedRow coded = coding.row(values, used, outside, written);
        boolean isBeyond = false;
        String counted = "";
        for (int k = 0; k < used.length; k++) {
            ColumnCoding column = coding.columns().get(used[k]);
            double value = values[used[k]];
            if (column instanceof LevelCoding levels && value == levels.levels().size()) {
                written.put(column.name(), row.text(positions[k]));
            }
            if (Double.isNaN(value)
                    && column instanceof NumberCoding number
                    && !number.farValues().isEmpty()
                    && !row.isGap(positions[k])) {
                written.put(column.name(), row.text(positions[k]));
            }
            boolean isNew = column instanceof LevelCoding levels && levels.isNew(value);
            if (!Double.isNaN(value) && !isNew && !coding.isBeyondRange(used[k], value)) {
                continue;
            }
            // The parts of a date follow one another, and count once.
            String source = coding.dates().source(column.name());
            if (source.equals(counted)) {
                continue;
            }
            counted = source;
            if (Double.isNaN(value)) {
                gaps.merge(source, 1L, Long::sum);
            } else if (isNew) {
                countNew((LevelCoding) column, row.text(positions[k]));
                outside.add(source);
            } else {
                beyondRange.merge(source, 1L, Long::sum);
                outside.add(source);
                isBeyond = true;
            }
        }
        if (isBeyond && rowsBeyondRange++ == 0) {
            firstBeyondRange = row.place();
        }
        return coded;
    }

    private void countNew(LevelCoding column, String level) {
        if (!column.knowsTypical()) {
            throw new BadInputException(
                    "'" + column.name() + "' has the level " + Cells.quoted(level) + ", which the fit never saw");
        }
        firstNewLevel = newLevels.isEmpty() ? Cells.quoted(level) : firstNewLevel;
        newLevels.merge(column.name(), 1L, Long::sum);
    }

    /** Returns whether any row so far had a level that the fit never saw. */
    public boolean hasMetNewLevel() {
        return !newLevels.isEmpty();
    }

    /** Returns what was assumed so far. */
    public List<Notice> notices() {
        List<Notice> notices = new ArrayList<>(matching);
        if (!gaps.isEmpty()) {
            notices.add(new Notice("gaps were filled as in the fit (" + Names.counted(gaps) + ")"));
        }
        assumed.forEach((what, counts) -> notices.add(what.notice(counts)));
        if (hasMetNewLevel()) {
            notices.add(new Notice("levels that the fit never saw, or in under three rows, such as " + firstNewLevel
                    + ", were scored as typical ones (" + Names.counted(newLevels) + ")"));
        }
        if (rowsBeyondRange > 0) {
            notices.add(new Notice(
                    rowsBeyondRange + (rowsBeyondRange == 1 ? " row lies" : " rows lie")
                            + " outside the training range, where predictions are guesses ("
                            + Names.counted(beyondRange) + "; first at " + firstBeyondRange + ")",
                    Setting.OUTSIDE));
        }
        return notices;
    }
}
