package io.zonal.api.data;

import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import java.io.Serializable;
import java.util.function.BiConsumer;

/**
 * An estimator's only way to the data: a re-readable sequence of {@link Block}s.
 *
 * <p>Views are lazy and leave the original as it is. Folds, subsamples and the order of a scan come from a hash of the
 * seed and each row's content, so they ignore row order, and duplicate rows stay together.
 */
public interface Samples {
    /** Returns the length of {@code x}. */
    int dimension();

    /** Returns the number of label columns. */
    int labelCount();

    /** Returns the number of rows. */
    long rows();

    /** Returns the sum of the row weights, by which means are divided. */
    double totalWeight();

    /** Returns whether the rows lie on other machines, so that they cannot be scanned. A subsample never does. */
    boolean isRemote();

    /** Runs one parallel pass. The result is the same for any number of threads. */
    <A extends Serializable> A accumulate(Reducer<Block, A> reducer);

    /** Hands every row, in a shuffled order, to a reader on the calling thread. A simulated stream keeps its order. */
    void scan(long seed, BiConsumer<Block, Kernels> reader);

    /** Draws {@code limit} rows into memory, or all of them if there are fewer. */
    Subsample subsample(int limit, long seed);

    /**
     * Keeps the rows whose hash, uniform on [0, 1), lies in {@code [from, to)}. A range that ends past 1 wraps around. Groups and
     * blocks of time stay whole, but a range of more than half leaves a {@linkplain RowTags#TIME_GAP gap} around the other blocks.
     */
    Samples fold(long seed, double from, double to);

    /** Keeps about a share of the rows, each by its own hash, to save work. Unlike a fold, it cuts through groups. */
    Samples thinned(long seed, double share);

    /** Replaces the labels by {@code count} new ones. */
    Samples withLabels(int count, LabelFunction function);

    /** Appends the index {@code v . x} to the labels, for each row {@code v} of {@code directions}. */
    Samples withIndices(Matrix directions);

    /** Multiplies each row's weight. */
    Samples withWeights(RowWeight weight);

    /**
     * Conditions on known directions {@code U}: appends {@code U'x} to the labels, and replaces {@code x} by its
     * coordinates in {@link Subspace#complement()}.
     */
    Samples projectedOff(Subspace known);

    /** Multiplies {@code x} by a positive factor. */
    Samples scaled(double factor);

    /** Replaces {@code x} by {@code rotation x}, for an orthogonal matrix. */
    Samples rotated(Matrix rotation);

    /** Returns the same rows, computed once and kept if they fit in memory. Call it before many passes over a view. */
    Samples cached();
}
