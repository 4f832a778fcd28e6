package io.zonal.core.simd.lanes;

/**
 * The loops from which all kernels are built, on the arrays of {@link Layout}. In the formulas {@code r} runs over
 * {@code rows}, which is {@linkplain Layout#padded padded}, and {@code c} over the columns of a strip. An array
 * with an entry for each {@code r}, or each walker, is a column. An instance serves one thread.
 */
public interface Primitives {
    /** Returns where a strip keeps an entry. */
    int stripIndex(int row, int column);

    /** Sets {@code strip[r, c] = sum_{j < columns} panel[r, j] coefficients[at + TILE j + c]}. */
    void combine(float[] panel, int columns, float[] coefficients, int at, float[] strip, int rows);

    /** Sets {@code sums[TILE j + c] = sum_r strip[r, c] panel[r, j]} for {@code j < columns}. */
    void dots(float[] strip, float[] panel, int columns, float[] sums, int rows);

    /** Sets {@code strip[r, c] = factors[r] panel[r, first + c]}. */
    void scale(float[] factors, float[] panel, int first, float[] strip, int rows);

    /**
     * Adds {@code sum_c s[r, c] panel[r, first + c]} to {@code out[r]}, where {@code s} is the strip that {@link #combine}
     * would give, and {@code first = max(0, columns - TILE)}: one strip of a quadratic form.
     */
    void addForm(float[] panel, int columns, float[] coefficients, int at, float[] out, int rows);

    /** Adds {@code sum_c strip[r, c]} to {@code out[r]}. */
    void addRowSums(float[] strip, float[] out, int rows);

    /** Sets {@code out[r] = factors[r] panel[r, column]}. */
    void multiply(float[] factors, float[] panel, int column, float[] out, int rows);

    /** Adds {@code factors[r] panel[r, column]} to {@code out[r]}. */
    void addProduct(float[] factors, float[] panel, int column, float[] out, int rows);

    /** Adds {@code factor panel[r, column]} to {@code out[r]}. */
    void addScaled(float factor, float[] panel, int column, float[] out, int rows);

    /** Returns {@code sum_r factors[r] panel[r, column]}. */
    float dot(float[] factors, float[] panel, int column, int rows);

    /**
     * Sets {@code out[r] = sum_k coefficients[k] p_k(t[r])}, where {@code p_{k+1} = t p_k + recurrence[k-1] p_{k-1}},
     * {@code p_0 = 1} and {@code p_1 = t}, by Clenshaw's rule. Both tables have the same length.
     */
    void series(float[] t, float[] coefficients, float[] recurrence, float[] out, int rows);

    /**
     * Moves a team, whose walker {@code k} has coordinate {@code j} in entry {@code TEAM j + k} of a column. It sets {@code w_k = keep[k]
     * w_k + push[k] z}, where {@code z} is a row of the panel, then {@code cosines[k] = w_k . z'} for the row {@code next}.
     */
    void turn(float[] team, float[] keep, float[] push, float[] panel, int row, int next, float[] cosines);

    /**
     * With {@code h = max(0, sum_{j < columns} panel[r, j] coefficients[at + j])}, sets {@code squares[r, column] = h^2}
     * and {@code cubes[r, column] = h^3}.
     */
    void hinge(
            float[] panel,
            int columns,
            float[] coefficients,
            int at,
            float[] squares,
            float[] cubes,
            int column,
            int rows);

    /**
     * For rows of doubles that start at {@code starts[k]}, adds {@code sum_{from <= k < to} weights[k] row[i] row[j]} to
     * {@code sums[at + i * stride + j]}, for {@code j <= i < width}. It may read and write up to the {@linkplain
     * Layout#doubleStride stride} of that width, in both {@code i} and {@code j}.
     */
    void addGram(double[] rows, int[] starts, double[] weights, int from, int to, int width, double[] sums, int at);

    /**
     * For {@linkplain Layout#doublePanel panels of doubles}, adds {@code sum_r factors[r] panel[r, i] panel[r, j]} to
     * {@code sums[i * stride + j]}, for {@code j <= i < width}, with the stride of {@link #addGram}.
     */
    void addPanelGram(double[] panel, int width, double[] factors, double[] sums, int rows);

    /**
     * For rows of doubles that start at {@code starts[k]}, adds {@code sum_{from <= k < to} weights[k] left[k, i] right[k, j]} to
     * {@code sums[i * stride + j]}, for the {@linkplain Layout#BAND band} of {@code i} from {@code band} on and {@code firstColumn
     * <= j < endColumn}. The first column is {@linkplain Layout#alignedColumn aligned}, and it may go on to the next such one.
     */
    void addBand(
            double[] left,
            double[] right,
            int[] starts,
            double[] weights,
            int from,
            int to,
            int band,
            int firstColumn,
            int endColumn,
            double[] sums,
            int stride);

    /** Returns {@code sum_{i < count} a[atA + i] b[atB + i]}. */
    double dot(double[] a, int atA, double[] b, int atB, int count);

    /** Returns the inner product of two arrays. */
    default double dot(double[] a, double[] b) {
        return dot(a, 0, b, 0, a.length);
    }

    /** Adds {@code factor term[atTerm + i]} to {@code sum[atSum + i]}, for {@code i < count}. */
    void addScaled(double[] sum, int atSum, double factor, double[] term, int atTerm, int count);

    /** Adds {@code factor term[i]} to {@code sum[i]}, for each entry of {@code term}. */
    default void addScaled(double[] sum, double factor, double[] term) {
        addScaled(sum, 0, factor, term, 0, term.length);
    }
}
