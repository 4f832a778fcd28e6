package io.zonal.tables.reading;

import io.zonal.api.BadInputException;
import io.zonal.api.Notice;
import io.zonal.api.Setting;
import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.source.Row;
import io.zonal.tables.source.StoredRows;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The rows that reading leaves out for an amount of 0, or for the lack of one of several targets. */
final class DroppedRows {
    private DroppedRows() {}

    /** Refuses a table of which no row is left, adds a notice of those rows, and returns the counts without them. */
    static StoredRows counted(StoredRows all, ColumnSelection selection, String target, List<Notice> notices) {
        StoredRows stored = all;

        requireRows(stored.seen());
        Map<Role, Long> zeros = new EnumMap<>(Role.class);
        List<Long> gaps = new ArrayList<>(stored.gaps());
        selection.tags().forEach((role, j) -> {
            if (TagEncoder.AMOUNTS.contains(role) && gaps.get(j) > 0) {
                zeros.put(role, gaps.set(j, 0L));
            }
        });
        String amount = zeros.keySet().stream()
                .map(role -> role.name().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(" or "));
        long weightless = zeros.values().stream().mapToLong(Long::longValue).sum();
        if (stored.kept() == 0 && weightless > 0) {
            BadInputException fault = new BadInputException("every row has " + Row.withArticle(amount) + " of zero");
            throw zeros.containsKey(Role.WEIGHT) ? fault.mendedBy(Setting.WEIGHTS) : fault;
        }
        if (stored.kept() == 0) {
            throw new BadInputException(
                            selection.targets().size() > 1
                                    ? "no row has all the targets"
                                    : "the target '" + target + "' is missing in every row")
                    .mendedBy(Setting.TARGET);
        }

        if (weightless > 0) {
            notices.add(
                    new Notice("dropped " + weightless + " of " + stored.seen() + " rows whose " + amount + " is 0"));
            stored = new StoredRows(stored.seen() - weightless, stored.kept(), gaps, stored.blocks());
        }
        if (selection.targets().size() > 1 && stored.kept() < stored.seen()) {
            notices.add(new Notice("dropped " + (stored.seen() - stored.kept()) + " of " + stored.seen()
                    + " rows that lack one of the targets"));
            stored = new StoredRows(stored.kept(), stored.kept(), stored.gaps(), stored.blocks());
        }
        return stored;
    }

    static void requireRows(long rows) {
        if (rows == 0) {
            throw new BadInputException("there are no data rows");
        }
    }
}
