package io.zonal.export;

import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.Worksheet;

/** A sheet of constants, which is filled from the top. A user's text only ever stands in its cells, and never in a formula. */
final class TableSheet {
    /** A workbook spells a character that XML cannot hold as _x0001_, and so must spell a text that looks like that. */
    private static final Pattern ESCAPED = Pattern.compile("_(?=x\\p{XDigit}{4}_)|[\\x00-\\x08\\x0B-\\x1F]");

    private final Worksheet sheet;
    private int next;

    TableSheet(Worksheet sheet) {
        this.sheet = sheet;
        sheet.width(0, 28);
    }

    static String escaped(String text) {
        return ESCAPED.matcher(text)
                .replaceAll(match -> "_x"
                        + HexFormat.of()
                                .withUpperCase()
                                .toHexDigits(match.group().charAt(0)) + "_");
    }

    /** Starts a table, after an empty row. */
    void heading(List<String> cells) {
        next += next > 0 ? 1 : 0;
        for (int j = 0; j < cells.size(); j++) {
            sheet.value(next, j, escaped(cells.get(j)));
            sheet.style(next, j).bold().set();
            if (j > 0) {
                sheet.width(j, 16);
            }
        }
        next++;
    }

    /** Adds a text and then some numbers, and returns their row. */
    int row(String label, double... numbers) {
        sheet.value(next, 0, label.isEmpty() ? null : escaped(label));
        return numbers(1, numbers);
    }

    /** Adds numbers from some column on, and returns their row. */
    int numbers(int first, double... numbers) {
        for (int j = 0; j < numbers.length; j++) {
            sheet.value(next, first + j, numbers[j]);
        }
        return next++;
    }

    /** Returns the row that comes next. */
    int next() {
        return next;
    }

    String cell(int row, int column) {
        return sheet.getName() + "!" + address(row, column);
    }

    String range(int top, int left, int bottom, int right) {
        return cell(top, left) + ":" + address(bottom, right);
    }

    private static String address(int row, int column) {
        return "$" + letters(column) + "$" + (row + 1);
    }

    /** Returns A, B, ..., AA, ... */
    static String letters(int column) {
        return (column < 26 ? "" : letters(column / 26 - 1)) + (char) ('A' + column % 26);
    }
}
