package io.zonal.training;

import com.google.common.base.Suppliers;
import io.zonal.api.core.Core;
import io.zonal.api.core.SlotRows;
import io.zonal.toolkit.RowGroups;
import io.zonal.validation.Folds;
import io.zonal.validation.RowSet;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The rows of a fit, in random order: placed on a grid, and dealt into folds. The first of them judge the models. */
final class TrainingRows {
    /** So many times the root of the rows are judged, which is all of up to 10,000. */
    private static final double JUDGED = 100;

    final RowSet values;
    final Folds folds;
    final Grid grid;
    final SlotRows cells;
    final RowGroups judged;
    final long seed;
    final Core core;

    private final Supplier<PrincipalComponents> components = Suppliers.memoize(() -> PrincipalComponents.of(this));

    TrainingRows(RowSet values, Folds folds, List<Variable> variables, long seed, Core core) {
        int count = (int) Math.min(values.count(), JUDGED * Math.sqrt(values.count()));
        this.values = values;
        this.folds = folds;
        this.grid = new Grid(values, variables, core);
        this.cells = grid.place(values);
        this.judged =
                folds.groups(values.tags().select(IntStream.range(0, count).toArray()), count);
        this.seed = seed;
        this.core = core;
    }

    PrincipalComponents components() {
        return components.get();
    }

    int count() {
        return values.count();
    }
}
