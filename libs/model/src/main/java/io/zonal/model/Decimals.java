package io.zonal.model;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.stream.IntStream;

/** Numbers with no more digits than they need. */
final class Decimals {
    private Decimals() {}

    /** Returns the fewest decimals at which rounding moves a number by no more than some error. */
    static int within(double error) {
        return (int) Math.max(0, Math.ceil(-Math.log10(2 * error)));
    }

    static double round(double value, int decimals) {
        return BigDecimal.valueOf(value)
                .setScale(decimals, RoundingMode.HALF_EVEN)
                .doubleValue();
    }

    /** Returns the number with the fewest decimals that lies within some distance. */
    static BigDecimal shortest(double value, double distance) {
        return IntStream.iterate(0, decimals -> decimals + 1)
                .mapToObj(decimals -> BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_EVEN))
                .filter(rounded -> Math.abs(rounded.doubleValue() - value) <= distance)
                .findFirst()
                .orElseThrow();
    }
}
