package io.zonal.formats.text;

import io.zonal.api.BadInputException;
import io.zonal.tables.source.Row;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Notices the row of totals that spreadsheets often end with, which would be a huge outlier. */
final class TotalsWatch {
    private static final Pattern TOTAL = Pattern.compile("(?i)((grand )?totals?|sum):?");

    private long seen;
    private @Nullable String lastRow;

    void see(Row row) {
        lastRow = TOTAL.matcher(row.text(0)).matches() ? row.place() + " is named '" + row.text(0) + "'" : null;
        seen += lastRow == null ? 0 : 1;
    }

    /** A name that occurs more than once is an ordinary level. */
    void check() {
        if (lastRow != null && seen == 1) {
            throw new BadInputException(
                    lastRow + ", and seems to sum the others; delete it, or rename it if it is data");
        }
    }
}
