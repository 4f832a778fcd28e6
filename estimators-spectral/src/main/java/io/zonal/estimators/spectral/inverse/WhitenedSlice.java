package io.zonal.estimators.spectral.inverse;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.LinearAlgebra;
import io.zonal.api.core.SlicedMoments;
import java.util.Arrays;

/**
 * The moments of the whitened predictors {@code z} within one slice of the label.
 *
 * @param moments those of all slices, before whitening
 * @param index which slice this is
 * @param whitener the map from centred {@code x} to {@code z}
 * @param share its share of the rows
 */
record WhitenedSlice(SlicedMoments moments, int index, Matrix whitener, double share) {
    double rows() {
        return moments.weight(index);
    }

    double[] mean() {
        double[] centred = moments.mean(index);
        Vectors.addScaled(centred, -1, moments.mean());
        return whitener.times(Arrays.copyOf(centred, whitener.columns()));
    }

    Matrix meanSquare() {
        double[] mean = mean();
        return Matrix.of(mean.length, mean.length, (i, j) -> mean[i] * mean[j]);
    }

    Matrix covariance() {
        int d = whitener.columns();
        return whitener.times(moments.covariance(index).block(0, d, 0, d)).times(whitener.transpose());
    }

    /** Returns the slope of least squares, with a ridge for a predictor that is constant in the slice. */
    double[] slope(LinearAlgebra algebra) {
        int d = whitener.columns();
        Matrix covariance = covariance();
        return algebra.solve(
                covariance.plus(covariance.transpose()).times(0.5).plusDiagonal(1e-8),
                whitener.times(Arrays.copyOf(moments.covariance(index).row(d), d)));
    }
}
