package io.zonal.training;

import com.google.common.math.Quantiles;
import com.google.common.primitives.Doubles;
import io.zonal.tables.source.Cells;
import io.zonal.toolkit.order.Fences;
import java.util.Arrays;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds what is kept from steering a fit: a lone absurd cell, or a code such as 9999. Large values that differ are data. */
public final class FarCells {
    /** A value is far if it lies this many times the width of all others beyond them. No long tail does that often. */
    private static final double FAR = 5;

    private static final int TAIL = 20;
    private static final int INSPECTED = 50_000;

    /** Such as 9999, -999 and 999.9. */
    private static final Pattern CODE = Pattern.compile("-?99+(\\.9+)?");

    private FarCells() {}

    /** Returns the value at each end of a column that is one, if any is. */
    public static Set<Double> among(double[] values) {
        double[] some =
                Arrays.stream(values).filter(Double::isFinite).limit(INSPECTED).toArray();
        if (some.length == 0) {
            return Set.of();
        }
        double[] fences = Fences.of(some, FAR);
        double reach = FAR * (fences[1] - fences[0]);
        return Stream.of(
                        Arrays.stream(values)
                                .filter(value -> value < fences[0] - reach)
                                .toArray(),
                        Arrays.stream(values)
                                .filter(value -> value > fences[1] + reach)
                                .toArray())
                .filter(far -> reach > 0
                        && ((far.length == 1 && (isCode(far[0]) || !followsTail(far[0], some)))
                                || (far.length > 1 && Doubles.min(far) == Doubles.max(far) && isCode(far[0]))))
                .map(far -> far[0])
                .collect(Collectors.toSet());
    }

    /** Returns whether a value is spelt as codes for a gap are. */
    public static boolean isCode(double value) {
        return CODE.matcher(Cells.textOf(value)).matches();
    }

    /** In a tail that falls as a power, the largest value is often many times the next. The ratio of the next to the twentieth shows how often. */
    private static boolean followsTail(double value, double[] values) {
        double median = Quantiles.median().compute(values);
        double[] sizes = Arrays.stream(values)
                .filter(other -> other != value)
                .map(other -> Math.abs(other - median))
                .sorted()
                .toArray();
        if (sizes.length < 10 * TAIL || !(sizes[sizes.length - TAIL] > 0)) {
            return false;
        }
        double next = sizes[sizes.length - 1];
        return Math.abs(value - median) < next * Math.pow(next / sizes[sizes.length - TAIL], 3);
    }
}
