package io.zonal.formats.text;

import com.google.common.collect.Comparators;
import io.zonal.api.BadInputException;
import io.zonal.api.Notice;
import io.zonal.api.Setting;
import io.zonal.formats.files.Format;
import io.zonal.tables.source.Cells;
import io.zonal.tables.source.Names;
import io.zonal.tables.source.WrittenNumber;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Where the table begins in a delimited file, and which of its cells are columns of data.
 *
 * @param firstDataLine the number of the first line that may hold data
 * @param positions the position of each column of data among those cells
 * @param gaps the positions that were taken to be empty throughout
 * @param names the name of each column of data
 * @param named whether those names come from the file
 * @param hasRowNames whether the first column is the index that R and pandas write
 * @param warnings what was set aside or assumed
 */
record Header(
        long firstDataLine,
        List<Integer> positions,
        List<Integer> gaps,
        List<String> names,
        boolean named,
        boolean hasRowNames,
        List<Notice> warnings) {
    static Header of(Dialect dialect, Format format) {
        int width = dialect.width();
        List<Line> head = HeadLines.tidied(dialect);
        List<Line> lines = head;
        while (format.linesAbove().isEmpty()
                && width > 1
                && !lines.isEmpty()
                && (isTitle(lines.get(0), width)
                        || startsWithShortText(lines, width)
                        || HeadLines.startWithGroupNames(lines))) {
            lines = lines.subList(1, lines.size());
        }
        if (lines.isEmpty()) {
            throw new BadInputException("there are no data rows");
        }
        List<Notice> warnings = new ArrayList<>();
        Line first = lines.get(0);
        if (lines.size() < head.size()) {
            warnings.add(new Notice("the text above line " + first.number() + " was skipped as a title", Setting.SKIP));
        }
        if (!dialect.head().contains(first)) {
            warnings.add(new Notice(
                    "the comment in line " + first.number() + " was read as the column names", Setting.SKIP));
        }
        boolean named = format.header().orElseGet(() -> holdsNames(first, dialect));
        List<String> cells = named ? alignedNames(lines, width) : first.cells();
        List<Integer> gaps = new ArrayList<>();
        List<Integer> positions = new ArrayList<>();
        for (int j = 0; j < cells.size(); j++) {
            if (cells.get(j).isEmpty() && isEmptyColumn(lines.subList(1, lines.size()), j)) {
                gaps.add(j);
            } else {
                positions.add(j);
            }
        }
        if (positions.isEmpty()) {
            throw new BadInputException("found no column of data");
        }
        if (!named) {
            if (format.header().isEmpty()) {
                warnings.add(new Notice(
                        "line " + first.number() + " holds no names, so the columns were named x1, x2, ..., y",
                        Setting.HEADER));
            }
            return new Header(
                    first.number(), positions, gaps, Names.numbered(positions.size()), false, false, warnings);
        }
        List<String> names = positions.stream()
                .map(j -> cells.get(j).isEmpty() ? "column " + (j + 1) : cells.get(j))
                .toList();
        check(names, first.number());
        if (format.header().isEmpty() && names.stream().anyMatch(Cells::looksNumeric)) {
            warnings.add(new Notice(
                    "line " + first.number() + " was read as the column names, although some of them are numbers",
                    Setting.HEADER));
        }
        long firstData = 1
                + dialect.head().stream()
                        .filter(line -> line.number() >= first.number())
                        .takeWhile(line -> line.number() == first.number() || HeadLines.isRule(line))
                        .mapToLong(Line::number)
                        .max()
                        .orElseThrow();
        if (HeadLines.startWithUnits(lines.subList(1, lines.size()))) {
            warnings.add(new Notice(
                    "line " + lines.get(1).number() + " has no number, so it was skipped as a row of units"));
            firstData = lines.get(1).number() + 1;
        }
        return new Header(
                firstData, positions, gaps, names, true, positions.get(0) == 0 && isRowNames(cells.get(0)), warnings);
    }

    /** NumPy's savetxt starts the names with "# ", and R's write.table has no cell above the row names. */
    private static List<String> alignedNames(List<Line> lines, int width) {
        List<String> names = new ArrayList<>(lines.get(0).cells());
        names.set(0, names.get(0).replaceFirst("^# +(?!of )", ""));
        if (names.size() == width - 1 && !isEmptyColumn(lines, width - 1)) {
            names.add(0, "");
        }
        return names;
    }

    /** A title is text that fills less than half the width of the table, or one cell. */
    private static boolean isTitle(Line line, int width) {
        boolean sparse = line.filled() == 1 || 2 * line.filled() < width;
        return line.cells().get(0).startsWith("#") ? line.cells().size() != width || sparse : sparse && holdsText(line);
    }

    /** A longer title shows in that it is narrower than the table, and that a line of nothing but text follows. */
    private static boolean startsWithShortText(List<Line> lines, int width) {
        return lines.size() > 1
                && lines.get(0).cells().size() < width
                && holdsText(lines.get(0))
                && lines.get(1).numeric() == 0;
    }

    /** Names are text above numbers, or the 0, 1, 2, ... that pandas gives to unnamed columns. */
    private static boolean holdsNames(Line line, Dialect dialect) {
        List<String> filled = line.cells().stream().dropWhile(String::isEmpty).toList();
        return (line.numeric() == 0 && holdsText(line))
                || IntStream.range(0, line.cells().size())
                        .anyMatch(j -> Cells.isText(line.cells().get(j))
                                && WrittenNumber.of(line.cells().get(j))
                                        .filter(number -> !number.limit().isEmpty())
                                        .isEmpty()
                                && !Cells.areText(dialect.column(j, line.number() + 1)))
                || namesBandsAndClass(line, dialect)
                || (filled.size() > 2
                        && IntStream.range(0, filled.size())
                                .allMatch(j -> filled.get(j).equals("" + j)));
    }

    /** Wavelengths rise, and the word beside them is none of the few that fill its column. */
    private static boolean namesBandsAndClass(Line line, Dialect dialect) {
        List<Double> numbers = line.cells().stream()
                .filter(Cells::looksNumeric)
                .map(cell -> Double.valueOf(cell.replace(',', '.')))
                .toList();
        return numbers.size() > 1
                && Comparators.isInStrictOrder(numbers, Comparator.naturalOrder())
                && IntStream.range(0, line.cells().size())
                        .filter(j -> Cells.isText(line.cells().get(j)))
                        .anyMatch(j -> {
                            List<String> below = dialect.column(j, line.number() + 1);
                            return Cells.areText(below)
                                    && !below.contains(line.cells().get(j))
                                    && 5 * Set.copyOf(below).size() < below.size();
                        });
    }

    private static boolean holdsText(Line line) {
        return line.cells().stream().anyMatch(cell -> !Cells.isNumber(cell) && !Cells.isMissing(cell));
    }

    /** R and pandas leave the name of the index empty; pandas calls it "Unnamed: 0" once it has read such a file. */
    private static boolean isRowNames(String name) {
        return name.isEmpty() || name.equals("Unnamed: 0");
    }

    private static boolean isEmptyColumn(List<Line> lines, int position) {
        return lines.stream()
                .allMatch(line -> position >= line.cells().size()
                        || line.cells().get(position).isEmpty());
    }

    private static void check(List<String> names, long line) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(name)) {
                throw new BadInputException("line " + line + " names two columns '" + name + "'");
            }
        }
    }
}
