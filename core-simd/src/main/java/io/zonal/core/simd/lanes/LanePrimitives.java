package io.zonal.core.simd.lanes;

import io.zonal.api.core.SlotRows;

/**
 * The loops of an ensemble. Each treats every lane on its own, with no shuffle and no sum across lanes. Those that work entry by
 * entry take matrices of one layout, whose rows follow one another.
 */
public interface LanePrimitives {
    /** Exponentials are those of values held to this size. */
    float LARGEST_EXPONENT = 30;

    /** The shares of a gradient, and of its square, that go into Adam's running means. */
    float MEAN_SHARE = 0.1f;

    float SQUARE_SHARE = 0.01f;

    /** It is added to each square, which keeps a step finite. */
    float LEAST_SQUARE = 1e-12f;

    /** Adding and subtracting this turns a subnormal number, which would be slow, into 0. */
    float FLUSH = 1e-25f;

    /**
     * Some weights, and what Adam keeps for each.
     *
     * @param averages the running averages of the weights
     */
    record Weights(
            LaneMatrix values, LaneMatrix gradients, LaneMatrix means, LaneMatrix squares, LaneMatrix averages) {}

    /** Returns the floats of an entry. */
    int lanes();

    /** Adds {@code left right} to {@code sums}. */
    void addProduct(LaneMatrix left, LaneMatrix right, LaneMatrix sums);

    /** Sets {@code product = left right}. Its rows follow one another. */
    default void setProduct(LaneMatrix left, LaneMatrix right, LaneMatrix product) {
        product.fill(0);
        addProduct(left, right, product);
    }

    /** Adds {@code left right} for a {@linkplain LaneMatrix#plain plain} left matrix. */
    void addCombination(LaneMatrix left, LaneMatrix right, LaneMatrix sums);

    /** Adds {@code factors[i] terms[i, j]} to {@code sums[i, j]}. */
    void addScaledRows(float[] factors, LaneMatrix terms, LaneMatrix sums);

    /** Sets {@code indices[a, column]} to the sum of the points of a row's cells in index {@code a}. The points have a spare last row. */
    void gather(LaneMatrix points, SlotRows cells, int row, LaneMatrix indices, int column);

    /** Does the transpose: adds {@code indices[a, column]} to the points of a row's cells, by their shares. */
    void scatter(LaneMatrix points, SlotRows cells, int row, LaneMatrix indices, int column);

    /** Replaces each {@code x} by {@code x clip(x / 4 + 1 / 2, 0, 1)}, and sets {@code slopes} to the derivative. */
    void activate(LaneMatrix values, LaneMatrix slopes);

    /** Does the same for {@code c - c |c| / 4}, where {@code c = clip(x, -2, 2)}. */
    void saturate(LaneMatrix values, LaneMatrix slopes);

    /** Holds each value between its floor and its ceiling. The three begin at the same place in their arrays. */
    void clip(LaneMatrix values, LaneMatrix floors, LaneMatrix ceilings);

    /** Multiplies each value by its factor. */
    void multiply(LaneMatrix values, LaneMatrix factors);

    /** Replaces each value by its exponential, to about one part in 100,000. */
    void exponentiate(LaneMatrix values);

    /** Subtracts from each column its largest entry. */
    void subtractLargest(LaneMatrix values);

    /** Divides each column by its sum. */
    void normalise(LaneMatrix values);

    /**
     * Updates the running means, sets {@code value = keep value - step mean / sqrt(square)}, moves that up to {@code pull} towards 0,
     * and clears the gradients.
     */
    void adam(Weights weights, float step, float keep, float pull, float averaging);
}
