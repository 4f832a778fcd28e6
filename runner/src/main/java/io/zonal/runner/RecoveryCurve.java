package io.zonal.runner;

import io.zonal.api.Matrix;
import java.util.Arrays;

/** What a kind of estimator reaches when rows and Gaussian predictors are both many. */
public final class RecoveryCurve {
    private final Matrix points;

    /** Takes the threshold, and then the curve. */
    RecoveryCurve(Matrix points) {
        this.points = points;
    }

    /** Returns the rows per predictor above which it does better than chance. */
    public double weakRecovery() {
        return points.get(0, 1);
    }

    /** Returns ascending rows of two numbers: a squared overlap, and the rows per predictor that reach it. */
    public Matrix curve() {
        return points.block(1, points.rows() - 1, 0, 2);
    }

    /** Returns the squared overlap at so many rows per predictor, but no more than the curve's last. */
    public double squaredOverlap(double rowsPerPredictor) {
        int reached = (int) Arrays.stream(points.column(1))
                .filter(rows -> rows <= rowsPerPredictor)
                .count();
        if (reached == 0 || reached == points.rows()) {
            return points.get(Math.max(0, reached - 1), 0);
        }
        double[] below = points.row(reached - 1);
        double[] above = points.row(reached);
        // Near 1 the overlap is straight in 1 / alpha, and near 0 in alpha. The map -1 / (1 + alpha) suits both.
        double share = (rowsPerPredictor - below[1]) / (above[1] - below[1]) * (1 + above[1]) / (1 + rowsPerPredictor);
        return below[0] + (above[0] - below[0]) * share;
    }
}
