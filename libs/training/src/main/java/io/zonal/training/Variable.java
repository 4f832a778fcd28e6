package io.zonal.training;

import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.LevelCoding;
import io.zonal.tables.dates.DatePart;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A column that a model may read.
 *
 * @param column its place in the rows
 * @param levels how many values a category may have, beside a gap; 0 for a number
 * @param period the value at which a cycle is back at 0
 */
public record Variable(int column, int levels, Shape shape, double period) {
    /** What its curve may be. */
    public enum Shape {
        FREE,
        /** It closes on itself. */
        CYCLIC,
        /** A trend that is straight, and goes on. */
        STRAIGHT,
        /** A trend that may bend, and keeps its last value. */
        LEVELLING;

        boolean isTrend() {
            return this == STRAIGHT || this == LEVELLING;
        }
    }

    /** Takes a category, or a number whose curve is free. */
    public Variable(int column, int levels) {
        this(column, levels, Shape.FREE, 0);
    }

    Variable(int column, Shape trend) {
        this(column, 0, trend, 0);
    }

    /** Returns the columns of a coding that have any input that is to be used. It takes the one that forward folds run along. */
    public static List<Variable> of(Coding coding, IntPredicate isUsed, OptionalInt clock) {
        return IntStream.range(0, coding.columns().size())
                .filter(k ->
                        IntStream.range(coding.start(k), coding.start(k + 1)).anyMatch(isUsed))
                .mapToObj(k -> clock.equals(OptionalInt.of(k)) ? new Variable(k, Shape.STRAIGHT) : of(coding, k))
                .toList();
    }

    private static Variable of(Coding coding, int column) {
        double period = coding.partOfDate(column).map(DatePart::period).orElse(0.0);
        return period > 0
                ? new Variable(column, 0, Shape.CYCLIC, period)
                : new Variable(
                        column,
                        coding.columns().get(column) instanceof LevelCoding levels
                                ? levels.levels().size() + 1
                                : 0);
    }

    /** Returns the same at another place in the rows. */
    Variable at(int other) {
        return new Variable(other, levels, shape, period);
    }
}
