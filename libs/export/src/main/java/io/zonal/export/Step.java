package io.zonal.export;

import io.zonal.export.Expression.Variable;
import java.util.List;
import java.util.Map;

/** One step of a {@link Formula}. Those that read a cell take it without the spaces around it, and refuse a row in which they cannot. */
sealed interface Step {
    record Definition(Variable variable, Expression value) implements Step {}

    /** The row is refused if the left side is less than the right. */
    record Check(Expression left, Expression right, String column, String complaint) implements Step {}

    /**
     * Reads a plain number. A gap gives the value 0, and sets {@code gap} to 1.
     *
     * @param gaps the words for one, in lower case
     * @param words any others that stand for numbers, likewise
     * @param isPercent whether 48 means 48%
     */
    record ReadNumber(
            String column,
            List<String> gaps,
            Map<String, Integer> words,
            boolean isPercent,
            Variable value,
            Variable gap)
            implements Step {}

    /** Finds the position of a level: by its exact spelling, or else by that in lower case, or else it is another. */
    record ReadLevel(
            String column, Map<String, Integer> exact, Map<String, Integer> folded, int other, Variable position)
            implements Step {}

    /**
     * Reads the three numbers of a date as they stand, and any time. A gap is 1970-01-01, and a time alone has the date 0000-01-01.
     *
     * @param gaps beside these, any cell without a digit is one, and so is a date in the year 0, 1 or 9999
     * @param isYearFirst 1 if the first number has four digits
     * @param seconds those since midnight
     * @param zone those by which it is ahead of UTC
     */
    record ReadDate(
            String column,
            List<String> gaps,
            Variable gap,
            List<Variable> numbers,
            Variable isYearFirst,
            Variable seconds,
            Variable zone)
            implements Step {}
}
