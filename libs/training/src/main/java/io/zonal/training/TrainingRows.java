package io.zonal.training;

import com.google.common.base.Suppliers;
import io.zonal.api.core.Core;
import io.zonal.api.core.SlotRows;
import io.zonal.toolkit.dependence.RowGroups;
import io.zonal.validation.Folds;
import io.zonal.validation.RowSet;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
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
    final List<Variable> variables;

    /** The judged rows, perhaps among others, as the models that held them out read them; and their cells. */
    final RowSet heldOut;

    final SlotRows heldOutCells;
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
        this.variables = variables;
        Optional<Variable> levelling = trend().filter(trend -> trend.shape() == Variable.Shape.LEVELLING);
        this.heldOut =
                levelling.map(trend -> stoppedAtOrigins(trend.column(), count)).orElse(values);
        this.heldOutCells = levelling.isPresent() ? grid.place(heldOut) : cells;
        this.judged =
                folds.groups(values.tags().select(IntStream.range(0, count).toArray()), count);
        this.seed = seed;
        this.core = core;
    }

    /** Returns the trend of a series that is judged by later rows, if the models may read it. */
    Optional<Variable> trend() {
        return variables.stream().filter(variable -> variable.shape().isTrend()).findFirst();
    }

    /** Gives each of the first rows the last time that the model of its fold was fitted to. */
    private RowSet stoppedAtOrigins(int column, int count) {
        double[] times = values.column(column);
        double[] origins = new double[Folds.COUNT];
        Arrays.setAll(
                origins,
                fold -> IntStream.range(0, times.length)
                        .filter(i -> folds.isFitted(i, fold) && !Double.isNaN(times[i]))
                        .mapToDouble(i -> times[i])
                        .max()
                        .orElse(Double.NaN));
        double[] stopped = new double[count];
        Arrays.setAll(stopped, i -> folds.of(i) == Folds.NONE ? times[i] : origins[folds.of(i)]);
        RowSet first = values.first(count);
        return first.withColumns(j -> j == column ? stopped : first.column(j), first.width());
    }

    /** Returns the most rows of which no more than so many are judged. */
    static double rowsToJudge(double judged) {
        return Math.max(judged, Math.pow(judged / JUDGED, 2));
    }

    PrincipalComponents components() {
        return components.get();
    }

    int count() {
        return values.count();
    }
}
