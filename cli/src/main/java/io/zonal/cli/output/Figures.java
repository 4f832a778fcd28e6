package io.zonal.cli.output;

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

    /** Writes a count with its noun. */
    public static String counted(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
