package io.zonal.tables.coding;

import io.zonal.api.BadInputException;
import io.zonal.api.Notice;
import io.zonal.api.Setting;
import io.zonal.tables.reading.TypedColumn;
import io.zonal.tables.reading.TypedRows;
import io.zonal.tables.source.Names;
import io.zonal.tables.source.StoredRows;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/** Says how many rows were dropped or filled, and for which columns. */
final class RowNotices {
    private final StoredRows stored;
    private final String target;

    /** The gaps of each predictor that is used, in the rows that have a target. */
    private final Map<String, Long> gaps = new LinkedHashMap<>();

    RowNotices(TypedRows typed, int[] gappy, Profile profile) {
        this.stored = typed.stored();
        this.target = typed.target().name();
        List<TypedColumn> predictors = typed.predictors();
        Arrays.stream(gappy).forEachOrdered(j -> gaps.put(predictors.get(j).name(), profile.gaps(j)));
    }

    List<Notice> ofFilling(LongSupplier rowsWithGaps) {
        long lost = stored.seen() - stored.kept();
        String dropped = "dropped " + lost + " of " + stored.seen() + " rows that lack the target '" + target + "'";
        if (gaps.isEmpty()) {
            return lost == 0 ? List.of() : List.of(new Notice(dropped));
        }
        long filled = rowsWithGaps.getAsLong();
        String where = " (" + Names.counted(gaps) + ")";
        return List.of(new Notice(
                lost == 0
                        ? "filled the gaps in " + filled + " of " + stored.seen() + " rows" + where
                        : (filled + lost) + " rows have gaps: filled those in " + filled + where + ", and " + dropped));
    }

    /** Refuses a table of which no row is left. */
    List<Notice> ofDropping(long left) {
        Map<String, Long> all = new LinkedHashMap<>(gaps);
        all.put(target, stored.seen() - stored.kept());
        if (left == 0) {
            throw new BadInputException("every row has a missing value (" + Names.counted(all) + ")")
                    .mendedBy(Setting.MISSING);
        }
        return List.of(new Notice(
                "dropped " + (stored.seen() - left) + " of " + stored.seen() + " rows for missing values ("
                        + Names.counted(all) + ")",
                Setting.MISSING));
    }
}
