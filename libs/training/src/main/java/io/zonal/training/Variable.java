package io.zonal.training;

import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.LevelCoding;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A column that a model may read.
 *
 * @param column its place in the rows
 * @param levels how many values a category may have, beside a gap; 0 for a number
 */
public record Variable(int column, int levels) {
    /** Returns the columns of a coding that have any input that is to be used. */
    public static List<Variable> of(Coding coding, IntPredicate isUsed) {
        return IntStream.range(0, coding.columns().size())
                .filter(k ->
                        IntStream.range(coding.start(k), coding.start(k + 1)).anyMatch(isUsed))
                .mapToObj(k -> new Variable(
                        k,
                        coding.columns().get(k) instanceof LevelCoding levels
                                ? levels.levels().size() + 1
                                : 0))
                .toList();
    }
}
