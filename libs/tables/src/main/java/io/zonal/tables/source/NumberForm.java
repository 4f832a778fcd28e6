package io.zonal.tables.source;

import io.zonal.api.BadInputException;
import java.io.Serializable;

/**
 * How the numbers of one column are written.
 *
 * @param decimalMark a point or a comma; it settles a cell such as 1,234 where the source does not
 * @param unit the currency, percent sign or unit that a cell may have, or nothing
 */
public record NumberForm(char decimalMark, String unit) implements Serializable {
    /** Checks the mark. */
    public NumberForm {
        if (decimalMark != '.' && decimalMark != ',') {
            throw new IllegalArgumentException("'" + decimalMark + "' is no decimal mark");
        }
    }

    /** Returns a cell's value with a decimal mark, or NaN if it is missing. */
    double read(Row row, int column, String name, char mark) {
        String cell = row.text(column);
        if (Cells.isMissing(cell)) {
            return Double.NaN;
        }
        WrittenNumber number = WrittenNumber.of(cell).orElseThrow(() -> notANumber(row, name, cell));
        if (!number.allows(mark)) {
            throw row.fault(
                    name,
                    Cells.quoted(cell) + " is not a number with the decimal mark '" + mark
                            + "', which others have; use one mark throughout");
        }
        if (!takes(number.unit())) {
            throw row.fault(
                    name,
                    Cells.quoted(cell)
                            + (unit.isEmpty()
                                    ? " is not a number like the others, which have no unit"
                                    : " is not in '" + unit + "', as the others are"));
        }
        return number.value(mark);
    }

    private boolean takes(String other) {
        return other.isEmpty()
                || WrittenNumber.singular(other).equals(WrittenNumber.singular(unit))
                || (unit.isEmpty() && WrittenNumber.isCurrency(other));
    }

    /** Says why a cell has no value. */
    public static BadInputException notANumber(Row row, String name, String cell) {
        return Cells.isInfinite(cell)
                ? row.fault(name, Cells.quoted(cell) + " is not a finite number")
                : row.fault(name, Cells.quoted(cell) + " is not a number");
    }
}
