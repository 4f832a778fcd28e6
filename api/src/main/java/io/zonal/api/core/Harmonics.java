package io.zonal.api.core;

import io.zonal.api.Matrix;
import io.zonal.api.data.Samples;

/**
 * Moments of the harmonic tensors {@code H_l(z)}: the symmetric traceless tensors with {@code <H_l(z), w^l> = Q_l(z .
 * w)} for unit {@code w}, where {@code Q_l} is the Gegenbauer polynomial of unit variance on the sphere.
 *
 * <p>Label columns are the factors {@code T_i}. Row weights multiply them, {@code m} is the total weight, and a row at
 * the origin adds nothing. A request that does not fit in memory is refused with a {@link
 * io.zonal.api.BadInputException} before anything is allocated.
 */
public interface Harmonics {
    /** Returns an unfolding of the moment {@code 1/m sum_i T_i H_l(z_i)}. */
    TensorOperator unfold(Samples samples, Unfolding unfolding);

    /** Returns the cost of building an unfolding and finding its leading eigenvectors. */
    Cost cost(Shape shape, Unfolding unfolding);

    /**
     * Returns {@code sqrt(n(d,l)) / (m (m-1)) sum_{i != j} b_i b_j' Q_l(z_i . z_j)}, where {@code b} is the vector of
     * labels. In a single-index model it estimates {@code beta beta'} without bias, {@code beta = E[b Q_l(w . z)]}.
     */
    Matrix energy(Samples samples, int degree);

    /** Returns the diagonal of {@link #energy}, which for many label columns is far quicker than the whole. */
    double[] energies(Samples samples, int degree);

    /** Returns the cost of {@link #energy}, or for many label columns that of {@link #energies}. */
    Cost energyCost(Shape shape, int degree);

    /**
     * Returns {@code sum_i s_i / sqrt(sum_i s_i^2)} with {@code s_i = T_i Q_l(z_i . v)}, for each unit row {@code v}
     * of {@code directions} and the first label column. It is standard normal for a fixed direction without signal.
     */
    double[] scores(Samples samples, int degree, Matrix directions);

    /**
     * Returns the moment of the first label column, contracted {@code l - 1} times with a unit vector {@code v}: the
     * mean of {@code T (Q'(t) z + (l Q(t) - t Q'(t)) v) / l} at {@code t = z . v}.
     */
    double[] contract(Samples samples, int degree, double[] v);

    /** Starts an online ascent. Each walker is a unit row of {@code starts}, with a sign of 1 or -1. */
    Walkers walkers(Walkers.Objective objective, Matrix starts, double[] signs);
}
