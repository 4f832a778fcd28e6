package io.zonal.cli.output;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Numbers, as people read them. */
public final class Figures {
    private Figures() {}

    /** Writes so many decimals, and no minus before a zero. */
    public static String fixed(double value, int decimals) {
        return String.format(Locale.ROOT, "%." + decimals + "f", value).replaceFirst("^-(?=[0.]+$)", "");
    }

    /** Writes a loading. A tiny one may belong to a column with large units, so it keeps its digits. */
    public static String loading(double value) {
        return value == 0 ? "0" : String.format(Locale.ROOT, Math.abs(value) < 1e-3 ? "%.1e" : "%.4f", value);
    }

    /** Writes a p-value. */
    public static String pValue(double value) {
        return value < 1e-300 ? "< 1e-300" : String.format(Locale.ROOT, "%.2g", value);
    }

    /** Writes a share as a percentage, with as many digits as it has. */
    public static String percent(double share) {
        return BigDecimal.valueOf(share).movePointRight(2).stripTrailingZeros().toPlainString() + "%";
    }

    /** Writes a count with its noun. */
    public static String counted(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /** Writes three significant digits, or all of a whole number under a million. */
    public static String rounded(double value) {
        return !Double.isFinite(value)
                ? "-"
                : String.format(
                        Locale.ROOT,
                        (value >= 100 || value == Math.rint(value)) && value < 1e6 ? "%.0f" : "%.3g",
                        value);
    }

    /** Writes a duration in its largest unit. */
    public static String roughly(Duration duration) {
        long seconds = duration.toSeconds();
        return seconds < 90
                ? seconds + " s"
                : seconds < 5400 ? Math.round(seconds / 60.0) + " min" : fixed(seconds / 3600.0, 1) + " h";
    }

    /** Writes three significant digits, but all that stand before the point. Only the extremes get an exponent. */
    public static String plain(double value) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        BigDecimal exact = BigDecimal.valueOf(value);
        BigDecimal rounded = (Math.abs(value) >= 100
                        ? exact.setScale(0, RoundingMode.HALF_EVEN)
                        : exact.round(new MathContext(3)))
                .stripTrailingZeros();
        return value != 0 && (Math.abs(value) < 1e-6 || Math.abs(value) > 1e12)
                ? exact.round(new MathContext(3)).toString()
                : rounded.toPlainString();
    }

    /** Writes the same with its sign. */
    public static String signed(double value) {
        return (value > 0 ? "+" : "") + plain(value);
    }

    /** Writes all digits, without an exponent. */
    public static String exact(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }

    /** Joins some names with commas, and the last with "and". */
    public static String listed(List<String> names) {
        int last = names.size() - 1;
        return (last > 0 ? String.join(", ", names.subList(0, last)) + " and " : "") + names.get(last);
    }

    /** Begins a sentence. */
    public static String capitalised(String words) {
        return Character.toUpperCase(words.charAt(0)) + words.substring(1);
    }
}
