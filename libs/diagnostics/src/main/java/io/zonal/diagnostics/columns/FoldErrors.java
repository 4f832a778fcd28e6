package io.zonal.diagnostics.columns;

import com.google.common.math.Quantiles;
import io.zonal.api.Matrix;
import io.zonal.validation.FoldModel;
import io.zonal.validation.TestedModel;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Standard errors of a curve, from the fits without each fold. */
final class FoldErrors {
    private FoldErrors() {}

    /**
     * A fit to m of the n rows differs from the fit to all by {@code (n - m) / m} times the latter's variance. Folds are few,
     * so each point's estimate of that is averaged with the median of its row.
     *
     * @param each the curves of the model, and then those of each fold
     */
    static Matrix of(TestedModel tested, List<Matrix> each) {
        List<FoldModel> folds = tested.folds();
        Matrix own = each.get(0);
        Matrix variances = Matrix.of(
                own.rows(),
                own.columns(),
                (c, k) -> IntStream.range(0, folds.size())
                        .mapToDouble(f -> Math.pow(each.get(f + 1).get(c, k) - own.get(c, k), 2)
                                * folds.get(f).trainingRows()
                                / Math.max(
                                        1, tested.rows().count() - folds.get(f).trainingRows()))
                        .average()
                        .orElse(0));
        double[] medians = Arrays.stream(variances.toArray())
                .mapToDouble(Quantiles.median()::compute)
                .toArray();
        return Matrix.of(own.rows(), own.columns(), (c, k) -> Math.sqrt((variances.get(c, k) + medians[c]) / 2));
    }
}
