package io.zonal.runner;

import io.zonal.api.BadInputException;
import io.zonal.api.Notice;
import io.zonal.api.core.Core;
import io.zonal.diagnostics.rows.RowDependence;
import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.coding.CodedTable;
import io.zonal.tables.scaling.Scaling;
import io.zonal.validation.RowSet;
import java.util.List;
import java.util.Optional;

/**
 * Finds out how the rows of a fit depend on each other, and tags them so.
 *
 * @param given the rows without those tags
 * @param sample some of them, if they were inspected
 */
record RowStep(FitRows given, Optional<RowSet> sample, Optional<RowDependence> found, FitRows rows) {
    /** A larger table is inspected only if something is tested on it, so that a bare estimate costs no further pass. */
    static final int ALWAYS_INSPECTED = 100_000;

    /** Takes whether rows will be held out or shuffled. Otherwise only declared groups and times are used. */
    static RowStep of(FitRows rows, Scaling scaling, boolean isTested, FitOptions options, Core core) {
        CodedTable table = rows.table();
        boolean isDeclared =
                table.nameOf(Role.GROUP).or(() -> table.nameOf(Role.TIME)).isPresent();
        if (table.nameOf(Role.GROUP).isPresent() && options.hasIndependentRows()) {
            throw new BadInputException("rows that have a group cannot be declared independent");
        }
        // Rows with counts are a tally, whose order and likeness say nothing about the observations.
        boolean looks = isTested
                && !options.hasIndependentRows()
                && table.nameOf(Role.COUNT).isEmpty();
        boolean isInspected = isTested || (options.wantsChecks() && table.rows() <= ALWAYS_INSPECTED);
        if (rows.isSimulated() || !(isDeclared || isInspected)) {
            return new RowStep(rows, Optional.empty(), Optional.empty(), rows);
        }
        RowSet sample = RowSet.of(
                rows.inspected(scaling, options.seed(), core), table.coding().width());
        return new RowStep(rows, Optional.of(sample), Optional.empty(), rows)
                .with(RowDependence.declared(table, sample, looks, core)
                        .or(() -> looks ? RowDependence.noticed(table, sample, core) : Optional.empty()));
    }

    /** Replaces what was found, as by that of another target of the same rows. */
    RowStep with(Optional<RowDependence> other) {
        return new RowStep(
                given,
                sample,
                other,
                other.map(dependence -> given.with(dependence.tagging().apply(given.table())))
                        .orElse(given));
    }

    /** Returns whether rows that were taken to be independent, as nothing was to be tested on them, turn out not to be. */
    boolean hasUnnoticed(Scaling scaling, FitOptions options, Core core) {
        return found.isEmpty()
                && !options.hasIndependentRows()
                && of(given, scaling, true, options, core).found.isPresent();
    }

    /** Returns the rows in which a column is below some value. */
    RowStep before(int column, double limit) {
        return new RowStep(given, sample, found, rows.with(rows.table().below(column, limit)));
    }

    /** Says how the rows are held out, if they have groups or times. */
    Optional<String> note() {
        return found.map(RowDependence::note);
    }

    List<Notice> warnings() {
        return found.map(RowDependence::warnings).orElse(List.of());
    }
}
