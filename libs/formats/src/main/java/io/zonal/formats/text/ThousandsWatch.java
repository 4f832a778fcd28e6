package io.zonal.formats.text;

import io.zonal.api.Notice;
import io.zonal.api.Setting;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Notices columns such as 950, 1.160, 2.040, in which the decimal mark may really group thousands. */
final class ThousandsWatch {
    private static final Pattern GROUPED = Pattern.compile("[+-]?[1-9]\\d{0,2}[.,]\\d{3}");

    private final char mark;
    private final boolean[] cleared;
    private final boolean[] hasWhole;
    private final @Nullable String[] examples;

    ThousandsWatch(int columns, char mark, IntPredicate isCertain) {
        this.mark = mark;
        this.cleared = new boolean[columns];
        this.hasWhole = new boolean[columns];
        this.examples = new String[columns];
        IntStream.range(0, columns).forEach(j -> cleared[j] = isCertain.test(j));
    }

    boolean watches(int column) {
        return !cleared[column];
    }

    void see(int column, String number) {
        if (number.indexOf('.') < 0 && number.indexOf(',') < 0) {
            hasWhole[column] = true;
        } else {
            examples[column] = number;
            cleared[column] = !GROUPED.matcher(number).matches();
        }
    }

    List<Notice> warnings(List<String> names) {
        return IntStream.range(0, cleared.length)
                .filter(j -> !cleared[j] && hasWhole[j] && examples[j] != null)
                .mapToObj(j -> "in column '" + names.get(j) + "', " + examples[j] + " was read as a decimal; if the '"
                        + mark + "' groups thousands, declare the other decimal mark")
                .map(text -> new Notice(text, Setting.DECIMAL))
                .toList();
    }
}
