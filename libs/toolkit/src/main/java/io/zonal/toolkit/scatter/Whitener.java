package io.zonal.toolkit.scatter;

import io.zonal.api.Matrix;
import io.zonal.api.core.Eigenpairs;
import io.zonal.api.core.LinearAlgebra;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The inverse square root of a covariance. */
public final class Whitener {
    /** A combination of columns with less than this share of their variance is constant. */
    private static final double CONSTANT = 1e-10;

    private Whitener() {}

    /** Returns {@code W} with {@code W covariance W' = I}. It has fewer rows than columns if the covariance is singular. */
    public static Matrix of(Matrix covariance, LinearAlgebra algebra) {
        int d = covariance.rows();
        double[] scales = IntStream.range(0, d)
                .mapToDouble(j -> covariance.get(j, j) > 0 ? 1 / Math.sqrt(covariance.get(j, j)) : 0)
                .toArray();
        Eigenpairs axes = algebra.eigen(Matrix.of(
                d, d, (i, j) -> scales[i] * scales[j] * covariance.get(Math.max(i, j), Math.min(i, j))));
        double[] values = axes.values();
        int kept = (int) Arrays.stream(values).filter(value -> value > CONSTANT).count();
        return Matrix.of(kept, d, (k, j) -> axes.vectors().get(k, j) * scales[j] / Math.sqrt(values[k]));
    }
}
