package io.zonal.tables.source;

import io.zonal.api.BadInputException;
import io.zonal.api.data.TableBuilder;
import java.util.Optional;

/** One row of a source. It is valid only during the call that receives it. Reading a malformed row is bad input. */
public interface Row {
    /** Returns where it stands, such as {@code line 7}. */
    String place();

    /** Returns the number in its {@link #place}, or else any number that grows from row to row. */
    long position();

    /** Returns whether it is a line of separators and nothing else. */
    default boolean isBlank() {
        return false;
    }

    /** Returns whether it closes a file under a name such as Total. */
    default boolean isSummary() {
        return false;
    }

    /** Returns false if a cell is sure to have no leading zero. It is quicker than a look at the text. */
    default boolean mayBeCode(int column) {
        return false;
    }

    /** Returns whether a cell is missing, even if its column holds words. */
    boolean isGap(int column);

    /**
     * Returns a cell's value, or NaN if it is missing.
     *
     * @throws io.zonal.api.BadInputException if it is no number
     */
    double number(int column);

    /** Copies some cells at once, if it holds them as numbers that are all smaller in size than a limit. Returns whether it did. */
    default boolean copyNumbers(int[] columns, double limit, double[] into) {
        return false;
    }

    /** Returns a cell's text, without the spaces around it. That of a gap is empty, or a mark such as NA. */
    String text(int column);

    /** Returns the decimal mark of a column's {@linkplain #text text}, if the source shows it. */
    default Optional<Character> decimalMark(int column) {
        return Optional.of('.');
    }

    /** Returns the fault of a cell. */
    default BadInputException fault(String column, String cause) {
        return new BadInputException(place() + ", column '" + column + "': " + cause);
    }

    /** Returns a cell that every row needs, such as its offset. */
    default double required(int column, String name, String what) {
        double value = boundedNumber(column, name);
        if (Double.isNaN(value)) {
            throw fault(name, "every row needs " + withArticle(what));
        }
        return value;
    }

    /** Returns such a cell that cannot be negative, such as the row's weight. */
    default double amount(int column, String name, String what) {
        double amount = required(column, name, what);
        if (amount < 0) {
            throw fault(name, withArticle(what) + " must be 0 or more, not " + Cells.textOf(amount));
        }
        return amount;
    }

    /** Returns a noun with "a" or "an". */
    static String withArticle(String noun) {
        return ("aeiou".indexOf(noun.charAt(0)) < 0 ? "a " : "an ") + noun;
    }

    /** Returns {@link #number}, which must be within the limit on values. */
    default double boundedNumber(int column, String name) {
        double value = number(column);
        if (Math.abs(value) > TableBuilder.MAX_MAGNITUDE) {
            throw fault(name, value + " is beyond the limit of " + TableBuilder.MAX_MAGNITUDE);
        }
        return value;
    }
}
