package io.zonal.estimators.gradient;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.core.Eigenpairs;
import io.zonal.api.data.LabelFunction;
import io.zonal.api.data.Samples;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** The direction along which rows of a large size reach furthest. */
final class FilteredRows {
    /** The shares of the rows that the filters keep. */
    private static final List<Double> SHARES = List.of(0.5, 0.25, 0.12, 0.06, 0.03, 0.015);

    private FilteredRows() {}

    /**
     * Returns some directions and one more. It keeps the filter whose leading eigenvalue stands highest above that of so many
     * Gaussian rows.
     *
     * @param sizes each reads the label and then the known indices; a negative size leaves the row out
     */
    static Subspace extend(Subspace found, Samples rows, List<LabelFunction> sizes, Core core) {
        Filtered best = Collections.max(
                sizes.stream().map(size -> clearest(found, rows, size, core)).toList(),
                Comparator.comparingDouble(Filtered::clarity));
        return Subspace.spanning(
                found.basis().above(best.direction.times(found.complement().basis())));
    }

    private record Filtered(Matrix direction, double clarity) {}

    private static Filtered clearest(Subspace found, Samples rows, LabelFunction size, Core core) {
        int free = rows.dimension() - found.rank();
        Samples sized = rows.projectedOff(found).withLabels(1, size).cached();
        double[] sizes = Arrays.stream(core.moments().sortedLabels(sized, 0, (int) rows.rows()))
                .filter(value -> value >= 0)
                .toArray();
        if (sizes.length == 0) {
            throw new BadInputException("no rows with small indices are left to filter; add rows, or whiten them");
        }
        double[] best = new double[0];
        double clearest = 0;
        for (double share : SHARES) {
            double least = sizes[(int) ((1 - share) * sizes.length)];
            double kept = (double)
                    Arrays.stream(sizes).filter(value -> value >= least).count();
            Eigenpairs pairs = core.algebra()
                    .eigen(core.moments()
                            .second(sized.withLabels(
                                    1, (value, r, result) -> result[0] = value[0] >= least ? r * r / kept : 0)));
            double clarity = pairs.values()[0] / Math.pow(1 + Math.sqrt(free / kept), 2);
            if (clarity >= clearest) {
                clearest = clarity;
                best = pairs.vectors().row(0);
            }
        }
        return new Filtered(Matrix.ofRows(best), clearest);
    }
}
