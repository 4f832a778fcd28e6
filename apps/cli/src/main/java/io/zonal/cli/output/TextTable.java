package io.zonal.cli.output;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Aligned columns for a terminal. */
public final class TextTable {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202a-\\u202e\\u2066-\\u2069]");

    private final String alignment;
    private final List<List<String>> rows = new ArrayList<>();

    /** Takes one letter per column: {@code l} or {@code r}. */
    public TextTable(String alignment) {
        this.alignment = alignment;
    }

    /** Aligns the first column to the left, and the others to the right. */
    public static TextTable of(List<List<String>> rows) {
        TextTable table = new TextTable("l" + "r".repeat(rows.get(0).size() - 1));
        rows.forEach(row -> table.row(row.get(0), row.stream().skip(1)));
        return table;
    }

    /** Replaces control characters by spaces, so that text from a file cannot steer the terminal. */
    public static String printable(String text) {
        return CONTROL.matcher(text).replaceAll(" ");
    }

    /** Adds a row. */
    public TextTable row(String first, String... others) {
        return row(first, Arrays.stream(others));
    }

    /** Adds a row. */
    public TextTable row(String first, Stream<String> others) {
        rows.add(Stream.concat(Stream.of(first), others)
                .map(TextTable::printable)
                .toList());
        return this;
    }

    /** Prints the rows, indented. */
    public void print(PrintWriter out) {
        int[] widths = IntStream.range(0, alignment.length())
                .map(j ->
                        rows.stream().mapToInt(row -> row.get(j).length()).max().orElse(0))
                .toArray();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int j = 0; j < widths.length; j++) {
                String padding = " ".repeat(widths[j] - row.get(j).length());
                line.append("  ").append(alignment.charAt(j) == 'l' ? row.get(j) + padding : padding + row.get(j));
            }
            out.println(line.toString().stripTrailing());
        }
    }
}
