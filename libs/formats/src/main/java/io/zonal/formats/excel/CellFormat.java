package io.zonal.formats.excel;

import io.zonal.tables.source.Cells;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.regex.Pattern;

/** What the format of a cell says that its number is. A workbook stores dates and durations as days. */
enum CellFormat {
    NUMBER,
    DATE,
    DURATION;

    /** What a format prints as it stands: quoted text, escapes, and colours or locales in brackets. */
    private static final Pattern LITERAL =
            Pattern.compile("(?i)\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^\\]]*]|General|Standard");

    private static final Pattern ELAPSED = Pattern.compile("(?i).*\\[[hms]+].*|m+:s+[.0]*");
    private static final Pattern DATE_PART = Pattern.compile("[dmyhs]", Pattern.CASE_INSENSITIVE);

    /** Excel stores 17 digits, so that 1.1 is 1.1000000000000001, and shows this many. */
    private static final int SHOWN_DIGITS = 15;

    private static final double MILLISECONDS_PER_DAY = 86_400_000;

    static CellFormat ofCode(String code) {
        String parts = LITERAL.matcher(code).replaceAll("");
        return ELAPSED.matcher(parts).matches()
                ? DURATION
                : DATE_PART.matcher(parts).find() ? DATE : NUMBER;
    }

    /** ECMA-376, part 1, 18.8.30. The dates from 27 to 58 are East Asian, and those from 71 to 81 Thai. */
    static CellFormat builtIn(int id) {
        if ((id >= 45 && id <= 47) || (id >= 78 && id <= 80)) {
            return DURATION;
        }
        return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 81)
                ? DATE
                : NUMBER;
    }

    /** Returns a date as ISO 8601 has it, and a duration in seconds. */
    String text(String stored, boolean startsIn1904) {
        if (this == NUMBER) {
            return stored.length() > SHOWN_DIGITS && stored.contains(".")
                    ? shortest(Double.parseDouble(stored))
                    : stored;
        }
        long milliseconds = Math.round(Double.parseDouble(stored) * MILLISECONDS_PER_DAY);
        if (this == DATE && milliseconds >= 0 && milliseconds < MILLISECONDS_PER_DAY) {
            return LocalTime.MIDNIGHT.plus(Duration.ofMillis(milliseconds)).toString();
        }
        return this == DURATION
                ? Cells.textOf(milliseconds / 1000.0) + " s"
                : (startsIn1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, 30))
                        .atStartOfDay()
                        .plus(Duration.ofMillis(milliseconds))
                        .toString();
    }

    private static String shortest(double value) {
        return Math.abs(value) < 1 && Math.abs(value) > 1e-7
                ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
                : Double.toString(value);
    }
}
