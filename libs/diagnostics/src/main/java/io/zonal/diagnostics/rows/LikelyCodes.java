package io.zonal.diagnostics.rows;

import io.zonal.tables.source.Cells;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the values of a column that are likely codes for "not measured". */
final class LikelyCodes {

    /** Such as 99, -999, 999.9, 9998, -888 and -1. */
    private static final Pattern CODE = Pattern.compile("-?(9+(\\.9+)?|99+[5-8]|77+|88+|666+)|-1");

    /** A code of three digits is suspect even in one cell. */
    private static final double LONG_CODE = 100;

    /** At each end. */
    private static final int MOST_CODES = 3;

    /** With fewer other values, a far or negative one may be a step of the scale. */
    private static final int MANY_VALUES = 10;

    /** The gap that sets a value apart, beside the width of the others: if it is spelt like a code, and if it only repeats. */
    private static final double GAP_OF_CODE = 0.5;

    private static final double GAP_OF_REPEAT = 1;

    private LikelyCodes() {}

    /** Takes ascending values. */
    static List<Double> among(double[] sorted) {
        double[] negated = IntStream.range(0, sorted.length)
                .mapToDouble(k -> -sorted[sorted.length - 1 - k])
                .toArray();
        return Stream.concat(atTop(negated, -1).stream(), atTop(sorted, 1).stream())
                .toList();
    }

    /** Takes ascending values times a sign, and returns the few largest, without it, if they look like codes and stand apart. */
    private static List<Double> atTop(double[] sorted, int sign) {
        List<Double> top = new ArrayList<>();
        boolean lookLikeCodes = true;
        int rest = sorted.length;
        while (top.size() < MOST_CODES && lookLikeCodes) {
            double outer = sorted[rest - 1];
            while (rest > 0 && sorted[rest - 1] == outer) {
                rest--;
            }
            if (3 * rest < sorted.length || sorted[0] == sorted[rest - 1]) {
                break;
            }
            double value = sign * outer + 0.0;
            double inner = sorted[rest - 1];
            top.add(value);
            lookLikeCodes = CODE.matcher(Cells.textOf(value)).matches();
            int cells = sorted.length - rest;
            double gap =
                    (outer - inner) / (inner > sorted[rest / 2] ? 2 * (inner - sorted[rest / 2]) : inner - sorted[0]);
            boolean hasMany =
                    Arrays.stream(sorted, 0, rest).distinct().limit(MANY_VALUES).count() == MANY_VALUES;
            boolean isOnlyNegative = sign < 0 && value < 0 && inner <= 0 && hasMany;
            boolean isCode = lookLikeCodes
                    && (cells > 1 || Math.abs(value) > LONG_CODE)
                    && (gap >= GAP_OF_CODE || isOnlyNegative);
            boolean isRepeat = top.size() == 1
                    && (value <= 0 || value > LONG_CODE)
                    && cells > 2
                    && cells < rest
                    && hasMany
                    && gap >= GAP_OF_REPEAT;
            if (isCode || isRepeat) {
                return top;
            }
        }
        return List.of();
    }
}
