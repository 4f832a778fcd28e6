package io.zonal.simulation.sweep;

import io.zonal.api.BadInputException;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A number of rows that may grow with the dimension: {@code factor d^power}. */
public record SampleSize(double factor, double power) {
    private static final Pattern FORM =
            Pattern.compile("(\\d{1,15}(?:\\.\\d{1,9})?(?:[eE]\\d{1,2})?)?(?:\\*?(d)(?:\\^(\\d(?:\\.\\d{1,9})?))?)?");
    private static final double MOST = 1e15;

    /** Reads a size such as 4000, 1e5, 10d or 2d^1.5. */
    public static SampleSize parse(String text) {
        Matcher form = FORM.matcher(text.replace(" ", ""));
        if (text.isBlank() || !form.matches()) {
            throw new BadInputException("a number of samples looks like 4000, 1e5, 10d or 2d^1.5, not '" + text + "'");
        }
        return new SampleSize(
                Double.parseDouble(Objects.requireNonNullElse(form.group(1), "1")),
                form.group(2) == null ? 0 : Double.parseDouble(Objects.requireNonNullElse(form.group(3), "1")));
    }

    /** Returns the rows at a dimension. */
    public long at(int dimension) {
        double rows = factor * Math.pow(dimension, power);
        if (rows < 3 || rows > MOST) {
            throw new BadInputException(
                    String.format(Locale.ROOT, "a run needs from 3 to 1e15 samples, not %.3g", rows));
        }
        return Math.round(rows);
    }
}
