package io.zonal.formats.text;

import com.google.common.base.CharMatcher;
import io.zonal.api.BadInputException;
import io.zonal.api.Setting;
import io.zonal.formats.files.Format;
import io.zonal.tables.source.Cells;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * How a delimited file is written, judged from its first lines.
 *
 * @param separator what stands between cells
 * @param head the first lines
 */
record Dialect(char separator, List<Line> head) {
    private static final int HEAD_LINES = 200;

    /** A wide table is judged on fewer lines, once they hold so many cells or characters. */
    private static final int HEAD_CELLS = 50_000;

    private static final int HEAD_LENGTH = 1 << 20;
    private static final int FEWEST_LINES = 5;

    /** Takes the separator that gives the most lines one width, with the largest share of numbers. */
    static Dialect of(Path file, Format format) throws IOException {
        List<Dialect> candidates = new ArrayList<>();
        List<BadInputException> faults = new ArrayList<>();
        for (char separator : format.separators()) {
            List<Line> head = new ArrayList<>();
            try {
                readHead(file, format, separator, head);
            } catch (BadInputException fault) {
                // Quotes fit only the right separator. If this is the one, reading will meet the fault again.
                faults.add(fault);
            }
            if (head.stream().flatMap(line -> line.cells().stream()).anyMatch(cell -> cell.indexOf('\0') >= 0)) {
                throw new BadInputException(
                                "this is not " + format.charset() + " text; save it as CSV, or name its encoding")
                        .mendedBy(Setting.ENCODING);
            }
            candidates.add(new Dialect(separator, head));
        }
        return candidates.stream()
                .filter(dialect -> dialect.width() > 1)
                .max(Comparator.comparingDouble(Dialect::plausibility))
                .filter(best -> best.head().size() > 1 || faults.isEmpty())
                .or(() -> candidates.stream()
                        .filter(dialect -> faults.isEmpty() && !dialect.head().isEmpty())
                        .findFirst())
                .orElseThrow(() -> faults.isEmpty() ? new BadInputException("the file is empty") : faults.get(0));
    }

    private static void readHead(Path file, Format format, char separator, List<Line> head) throws IOException {
        long above = format.linesAbove().orElse(0L);
        long[] seen = new long[2];
        Fields.forEach(file, format.charset(), separator, fields -> {
            if (fields.line() > above && !fields.isBlank()) {
                head.add(fields.copy());
                seen[0] += fields.count();
                seen[1] += fields.length();
            }
            return head.size() < (seen[0] < HEAD_CELLS && seen[1] < HEAD_LENGTH ? HEAD_LINES : FEWEST_LINES);
        });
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

    /** Returns the first cells of a column, from a line on. */
    List<String> column(int position, long firstLine) {
        return head.stream()
                .filter(line ->
                        line.number() >= firstLine && position < line.cells().size())
                .map(line -> line.cells().get(position))
                .toList();
    }

    /** A wrong separator leaves the right one inside its cells, and may split only some lines alike. */
    private double plausibility() {
        int width = width();
        double filled = (double) head.stream().mapToLong(Line::filled).sum();
        long unsplit = head.stream()
                .flatMap(line -> line.cells().stream())
                .filter(cell ->
                        CharMatcher.anyOf(separator == ' ' ? ";\t|," : ";\t|").matchesAnyOf(cell)
                                && !Cells.isNumber(cell))
                .count();
        return (head.stream().mapToLong(Line::numeric).sum() - unsplit) / filled
                + head.stream().filter(line -> line.cells().size() == width).count() / (double) head.size();
    }
}
