package io.zonal.formats.text;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import io.zonal.api.BadInputException;
import io.zonal.api.data.TableBuilder;
import io.zonal.tables.source.Cells;
import io.zonal.tables.source.NumberForm;
import io.zonal.tables.source.Row;

/** Numbers in the cells of a text file. */
final class NumberText {
    private NumberText() {}

    /** Returns a cell's value, or NaN if it is not a plain decimal number with the given decimal mark. */
    static double parse(String cell, char decimalMark) {
        return parse(cell.toCharArray(), 0, cell.length(), decimalMark);
    }

    /** Does the same for some characters. */
    static double parse(char[] text, int from, int to, char decimalMark) {
        // The parser would also take Java's 1d, 0x1p3 and Infinity.
        if (from == to
                || text[to - 1] > '9'
                || (to - from > 2 && ((text[from + 1] | ' ') == 'x' || (text[from + 2] | ' ') == 'x'))) {
            return Double.NaN;
        }
        try {
            if (decimalMark == '.') {
                return JavaDoubleParser.parseDouble(text, from, to - from);
            }
            String cell = new String(text, from, to - from);
            return cell.contains(".") ? Double.NaN : JavaDoubleParser.parseDouble(cell.replace(decimalMark, '.'));
        } catch (NumberFormatException notANumber) {
            return Double.NaN;
        }
    }

    /** Says why a cell is not a usable number. */
    static BadInputException fault(Row row, String column, String cell, char decimalMark) {
        String shown = Cells.quoted(cell);
        if (!Double.isNaN(parse(cell, decimalMark))) {
            return row.fault(column, shown + " is beyond the limit of " + TableBuilder.MAX_MAGNITUDE);
        }
        return NumberForm.notANumber(row, column, cell);
    }
}
