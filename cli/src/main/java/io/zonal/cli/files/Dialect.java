package io.zonal.cli.files;

import io.zonal.api.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * How a delimited file is written, judged from its first lines.
 *
 * @param separator what stands between cells
 * @param head the first lines
 */
record Dialect(char separator, List<Line> head) {
    private static final int HEAD_LINES = 200;
    private static final Pattern MAY_BE_THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2},\\d{3}");

    /** Takes the separator under which the largest share of cells are numbers. */
    static Dialect of(Path file) throws IOException {
        List<Dialect> candidates = new ArrayList<>();
        List<BadInputException> faults = new ArrayList<>();
        for (char separator : new char[] {',', ';', '\t', '|', ' '}) {
            List<Line> head = new ArrayList<>();
            try {
                Line.forEach(file, separator, line -> line.isBlank() || (head.add(line) && head.size() < HEAD_LINES));
            } catch (BadInputException fault) {
                // Quotes fit only the right separator. If this is the one, reading will meet the fault again.
                faults.add(fault);
            }
            if (head.stream().flatMap(line -> line.cells().stream()).anyMatch(cell -> cell.indexOf('\0') >= 0)) {
                throw new BadInputException("this is not UTF-8 text; save it as CSV in UTF-8");
            }
            candidates.add(new Dialect(separator, head));
        }
        return candidates.stream()
                .filter(dialect -> dialect.width() > 1)
                .max(Comparator.comparingDouble(Dialect::numericShare))
                .or(() -> candidates.stream()
                        .filter(dialect -> faults.isEmpty() && dialect.numericShare() > 0)
                        .findFirst())
                .orElseThrow(
                        () -> !faults.isEmpty()
                                ? faults.get(0)
                                : new BadInputException(
                                        candidates.get(0).head().isEmpty()
                                                ? "the file is empty"
                                                : "found only one column; separate columns by commas, semicolons, tabs or spaces"));
    }

    /** Returns the commonest number of cells in a line. */
    int width() {
        return head.stream()
                .collect(Collectors.groupingBy(line -> line.cells().size(), TreeMap::new, Collectors.counting()))
                .descendingMap()
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(0);
    }

    /** Returns whether more of a column's cells are text than are numbers, from a line on. */
    boolean holdsText(int position, long firstLine) {
        List<String> cells = head.stream()
                .filter(line ->
                        line.number() >= firstLine && position < line.cells().size())
                .map(line -> line.cells().get(position))
                .toList();
        return cells.stream().filter(Cells::isText).count()
                > cells.stream().filter(Cells::looksNumeric).count();
    }

    private double numericShare() {
        return head.stream().mapToLong(Line::numeric).sum()
                / (double) head.stream().mapToLong(Line::filled).sum();
    }

    /** Returns a comma if numbers have commas and none has a point, unless those commas could all group thousands. */
    char decimalMark() {
        List<String> numbers = head.stream()
                .flatMap(line -> line.cells().stream())
                .filter(Cells::looksNumeric)
                .toList();
        List<String> withComma =
                numbers.stream().filter(cell -> cell.contains(",")).toList();
        boolean ambiguous = separator != ';' && withComma.stream().allMatch(MAY_BE_THOUSANDS.asMatchPredicate());
        return withComma.isEmpty() || ambiguous || numbers.stream().anyMatch(cell -> cell.contains(".")) ? '.' : ',';
    }
}
