package io.zonal.formats.text;

import com.google.common.base.Splitter;
import io.zonal.tables.source.Cells;
import io.zonal.tables.source.WrittenNumber;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Knows the lines that people put around the names of a table. */
final class HeadLines {
    private static final Pattern RULE = Pattern.compile(":?[-=]{2,}[-=+:]*|:-:?|-:|\\+[-=+]+");
    private static final Splitter WORDS = Splitter.onPattern("[\\s,;]+").omitEmptyStrings();

    private HeadLines() {}

    /** Returns the first lines without rules. A comment right above the data, with a word for each column, becomes their names. */
    static List<Line> tidied(Dialect dialect) {
        List<Line> lines = new ArrayList<>(dialect.head());
        lines.removeIf(HeadLines::isRule);
        int comments = (int) lines.stream()
                .takeWhile(line -> line.cells().get(0).startsWith("#"))
                .count();
        int width = dialect.width();
        if (comments > 0 && comments < lines.size() && lines.get(comments).numeric() > 0) {
            Line last = lines.get(comments - 1);
            List<String> words =
                    WORDS.splitToList(String.join(" ", last.cells()).substring(1));
            if (words.size() == width && last.cells().size() != width) {
                lines.set(comments - 1, new Line(last.number(), words));
                // The comments above it are titles, however many words they have.
                IntStream.range(0, comments - 1)
                        .forEach(k -> lines.set(k, new Line(lines.get(k).number(), List.of("#"))));
            }
        }
        return lines;
    }

    /** Markdown and database shells draw such lines under the names. */
    static boolean isRule(Line line) {
        return line.cells().stream()
                .allMatch(cell -> cell.isEmpty() || RULE.matcher(cell).matches());
    }

    /** Names of groups of columns leave cells empty or repeat, above a full line of different words. */
    static boolean startWithGroupNames(List<Line> lines) {
        if (lines.size() < 3
                || lines.get(0).numeric() > 0
                || lines.get(1).numeric() > 0
                || lines.get(2).numeric() == 0) {
            return false;
        }
        List<String> first = lines.get(0).cells();
        List<String> second = lines.get(1).cells();
        long differentAbove =
                first.stream().filter(cell -> !cell.isEmpty()).distinct().count();
        return second.stream().allMatch(Cells::isText)
                && Set.copyOf(second).size() == second.size()
                && differentAbove < second.size() - (first.get(0).isEmpty() ? 1 : 0);
    }

    /** Units are words above two or more columns of numbers, or one in brackets, in a line without any number. */
    static boolean startWithUnits(List<Line> lines) {
        if (lines.size() < 2 || lines.get(0).numeric() > 0) {
            return false;
        }
        List<String> first = lines.get(0).cells();
        List<String> aboveNumbers = IntStream.range(0, first.size())
                .filter(j ->
                        Cells.isText(first.get(j)) && holdsOnlyNumbers(lines.subList(1, lines.size()), j, first.get(j)))
                .mapToObj(first::get)
                .toList();
        return aboveNumbers.size() >= 2 || aboveNumbers.stream().anyMatch(cell -> cell.matches("[(\\[].*[)\\]]"));
    }

    /** A word that comes again is a code, and a number with a unit is data. */
    private static boolean holdsOnlyNumbers(List<Line> lines, int position, String above) {
        List<String> cells = lines.stream()
                .filter(line -> position < line.cells().size())
                .map(line -> line.cells().get(position))
                .toList();
        return cells.stream().anyMatch(Cells::isNumber)
                && !Cells.areText(cells)
                && !cells.contains(above)
                && WrittenNumber.of(above).isEmpty();
    }
}
