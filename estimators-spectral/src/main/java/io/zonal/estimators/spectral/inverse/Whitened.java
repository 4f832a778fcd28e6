package io.zonal.estimators.spectral.inverse;

import io.zonal.api.Matrix;
import io.zonal.api.core.Core;
import io.zonal.api.core.SlicedMoments;
import io.zonal.api.data.Samples;
import io.zonal.toolkit.scatter.Whitener;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Samples, with their moments by slice and the map that whitens them. */
record Whitened(Samples samples, SlicedMoments moments, Matrix whitener) {
    static Whitened of(Samples samples, double[] cuts, boolean covariances, Core core) {
        int d = samples.dimension();
        SlicedMoments moments = core.moments().sliced(samples, cuts, covariances);
        double[] mean = moments.mean();
        Matrix joint = moments.covariance();
        // What is left of a constant column is the rounding of its square.
        IntPredicate varies = j -> joint.get(j, j) > 1e-12 * mean[j] * mean[j];
        return new Whitened(
                samples,
                moments,
                Whitener.of(
                        Matrix.of(d, d, (i, j) -> varies.test(i) && varies.test(j) ? joint.get(i, j) : 0),
                        core.algebra()));
    }

    int dimension() {
        return whitener.rows();
    }

    double rows() {
        return samples.totalWeight();
    }

    List<WhitenedSlice> slices() {
        return IntStream.range(0, moments.slices())
                .filter(slice -> moments.weight(slice) > 0)
                .mapToObj(slice -> new WhitenedSlice(moments, slice, whitener, moments.weight(slice) / rows()))
                .toList();
    }

    /** Returns the mean over rows of a matrix that depends on their slice. */
    Matrix average(Function<WhitenedSlice, Matrix> term) {
        return slices().stream()
                .map(slice -> term.apply(slice).times(slice.share()))
                .reduce(Matrix::plus)
                .orElseThrow();
    }
}
