package io.zonal.runner;

import io.zonal.api.Matrix;
import io.zonal.diagnostics.Bootstrap;
import io.zonal.tables.ColumnSummary;
import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.ColumnEffects;
import io.zonal.tables.coding.ColumnUse;
import io.zonal.tables.scaling.Units;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The directions of a fit, in each form in which users see them. */
record DirectionViews(Loadings raw, Loadings standardised, Loadings byColumn, List<ColumnSummary> columns) {
    /** Takes the directions as loadings of the inputs, and their replicates likewise. */
    static DirectionViews of(
            Matrix directions,
            Optional<Bootstrap.Replicates> replicates,
            Units units,
            Coding coding,
            List<ColumnUse> columns) {
        Function<UnaryOperator<Matrix>, Loadings> loadings =
                inUnits -> new Loadings(inUnits.apply(directions), replicates.map(all -> all.standardErrors(inUnits)));
        List<double[]> ofInputs = List.of(units.ofInputs(directions).toArray());
        return new DirectionViews(
                loadings.apply(units::raw),
                loadings.apply(units::standardised),
                loadings.apply(some -> units.byColumn(some, columns)),
                columns.stream()
                        .<ColumnSummary>map(use -> new ColumnEffects(use, coding, ofInputs))
                        .toList());
    }
}
