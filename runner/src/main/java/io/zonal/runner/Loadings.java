package io.zonal.runner;

import io.zonal.api.Matrix;
import java.util.Optional;

/** One unit vector of loadings for each direction, aligned with the predictors. */
public final class Loadings {
    /** The two-sided 5% point of the normal law. */
    private static final double QUANTILE = 1.96;

    private final Matrix values;
    private final Optional<Matrix> standardErrors;

    Loadings(Matrix values, Optional<Matrix> standardErrors) {
        this.values = values;
        this.standardErrors = standardErrors;
    }

    /** Returns the loadings, one row per direction. */
    public Matrix values() {
        return values;
    }

    /** Returns the lower ends of 95% intervals, if a bootstrap was run. */
    public Optional<Matrix> lower() {
        return moved(-QUANTILE);
    }

    /** Returns their upper ends. */
    public Optional<Matrix> upper() {
        return moved(QUANTILE);
    }

    private Optional<Matrix> moved(double by) {
        return standardErrors.map(errors -> Matrix.of(
                values.rows(),
                values.columns(),
                (a, j) -> Math.max(-1, Math.min(1, values.get(a, j) + by * errors.get(a, j)))));
    }
}
