package io.zonal.tables;

import io.zonal.tables.reading.GradientProducts;
import io.zonal.tables.reading.RowReader;
import io.zonal.tables.reading.Selection;
import io.zonal.tables.reading.TypedRows;
import io.zonal.tables.source.RowSource;
import io.zonal.tables.source.Sheet;
import java.util.List;
import java.util.Optional;

/**
 * Columns that have been read, with a target, ready for any number of fits. Rows that outgrow their share of the heap
 * move to a temporary file, which goes when this is collected or the process ends.
 */
public final class TrainingData {
    private final List<TypedRows> byTarget;

    private final Optional<GradientProducts> gradients;

    private TrainingData(List<TypedRows> byTarget, Optional<GradientProducts> gradients) {
        this.byTarget = byTarget;
        this.gradients = gradients;
    }

    /** Reads columns, of which one is to be explained by the others. */
    public static TrainingData of(Columns columns, String target) {
        return of(columns, Roles.defaults().withTarget(target));
    }

    /** Reads columns that have some roles. */
    public static TrainingData of(Columns columns, Roles roles) {
        Sheet sheet = columns.sheet().expecting(roles.named());
        return of(sheet, roles.among(sheet.names()));
    }

    /** For Zonal's own modules: reads rows wherever they lie. */
    public static TrainingData of(RowSource source, Selection selection) {
        return new TrainingData(
                selection.ofEachTarget().stream()
                        .map(each -> new RowReader(source, each).read())
                        .toList(),
                GradientProducts.read(source, selection));
    }

    /** For Zonal's own modules: returns what was read for the first target. */
    public TypedRows typedRows() {
        return byTarget.get(0);
    }

    /** For Zonal's own modules: returns what was read, once for each target. */
    public List<TypedRows> byTarget() {
        return byTarget;
    }

    /** For Zonal's own modules: returns what the gradient columns hold, if there are any. */
    public Optional<GradientProducts> gradients() {
        return gradients;
    }
}
