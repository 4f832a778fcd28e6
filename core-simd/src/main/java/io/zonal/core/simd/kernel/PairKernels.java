package io.zonal.core.simd.kernel;

import static io.zonal.core.simd.lanes.Layout.TILE;

import io.zonal.core.simd.lanes.Layout;
import io.zonal.core.simd.lanes.Primitives;
import java.io.Serializable;

/**
 * Sums over pairs of rows: row {@code i} of one block with row {@code j} of others, at {@code t = z_i . z_j}. A block
 * paired with itself meets every pair twice, so those terms count half.
 */
public final class PairKernels {
    private final Workspace space;
    private final Primitives loops;
    private final PanelBlock own;
    private final boolean withDiagonal;

    /**
     * The three polynomials in the term {@code cross(t) z_i z_j' + self(t) z_i z_i' + identity(t) I}.
     *
     * @param cross the factor of {@code z_i z_j'}
     * @param self the factor of {@code z_i z_i'}, and also of {@code z_j z_j'}
     * @param identity the factor of the identity
     */
    public record Terms(GegenbauerSeries cross, GegenbauerSeries self, GegenbauerSeries identity)
            implements Serializable {}

    /** Pairs the rows of one block with others. {@code withDiagonal} also pairs each row with itself. */
    public PairKernels(Workspace space, PanelBlock own, boolean withDiagonal) {
        this.space = space;
        this.loops = space.loops();
        this.own = own;
        this.withDiagonal = withDiagonal;
    }

    /** Adds {@code sum_j f_j q(t)} to row {@code i} of the panel {@code partners}, where {@code f} are the factors. */
    public void addFactors(PanelBlock other, boolean same, GegenbauerSeries q, float[] partners) {
        int rows = other.padded();
        float[] values = space.strip(0);
        for (int first = 0; first < own.rows(); first += TILE) {
            products(own.panel(), other.panel(), own.dimension(), first, 1, values, rows);
            q.evaluate(loops, values, values, rows * TILE);
            dropDiagonal(same, first, values);
            addDots(same ? 0.5f : 1, values, other.factors(), own.labelCount(), partners, first, rows);
        }
    }

    /** Adds {@code sum_i f_i partners_i'} to a square matrix. Without {@code crossed}, {@code sum} is only its diagonal. */
    public void addEnergy(float[] partners, boolean crossed, double[] sum) {
        float[] factors = own.factors();
        if (crossed) {
            addOuterProducts(factors, own.labelCount(), partners, sum);
            return;
        }
        for (int a = 0; a < own.labelCount(); a++) {
            for (int at = Layout.at(0, a); at < Layout.at(own.rows(), a); at++) {
                sum[a] += (double) factors[at] * partners[at];
            }
        }
    }

    /**
     * With {@code W = f_i . f_j}, adds {@code sum_j W cross(t) z_j} to row {@code i} of the panel {@code partners}, and
     * {@code W self(t)} to both {@code ownSelf[i]} and {@code otherSelf[j]}.
     *
     * @return {@code sum_ij W identity(t)}
     */
    public double addTerms(
            PanelBlock other, boolean same, Terms terms, float[] partners, float[] ownSelf, float[] otherSelf) {
        int d = own.dimension();
        int rows = other.padded();
        float[] t = space.strip(0);
        float[] w = space.strip(1);
        float[] term = space.strip(2);
        double identity = 0;
        for (int first = 0; first < own.rows(); first += TILE) {
            products(own.panel(), other.panel(), d, first, 1, t, rows);
            products(own.factors(), other.factors(), own.labelCount(), first, same ? 0.5f : 1, w, rows);
            dropDiagonal(same, first, w);

            weighted(terms.cross(), t, w, term, rows);
            addDots(1, term, other.panel(), d, partners, first, rows);

            weighted(terms.self(), t, w, term, rows);
            addDots(1, term, Workspace.ONES, 1, ownSelf, first, rows);
            loops.addRowSums(term, otherSelf, rows);

            terms.identity().evaluate(loops, t, term, rows * TILE);
            identity += loops.dot(w, term, 0, rows * TILE);
        }
        return identity;
    }

    /** Adds {@code sum_i z_i partners_i'} to a square matrix, stored row by row. */
    public void addOuterProducts(float[] partners, double[] sum) {
        addOuterProducts(own.panel(), own.dimension(), partners, sum);
    }

    private void addOuterProducts(float[] panel, int d, float[] partners, double[] sum) {
        float[] strip = space.strip(0);
        float[] dots = space.tileSums(d);
        for (int end = Layout.firstStripEnd(d); end <= d; end += TILE) {
            int first = Math.max(0, end - TILE);
            loops.scale(Workspace.ONES, panel, first, strip, own.padded());
            loops.dots(strip, partners, d, dots, own.padded());
            for (int i = first; i < end; i++) {
                for (int j = 0; j < d; j++) {
                    sum[i * d + j] += dots[j * TILE + i - first];
                }
            }
        }
    }

    /** Sets {@code strip[j, c]} to {@code scale} times the inner product of own row {@code first + c} and other row j. */
    private void products(
            float[] ownPanel, float[] otherPanel, int columns, int first, float scale, float[] strip, int rows) {
        float[] packed = space.tileSums(columns);
        for (int j = 0; j < columns; j++) {
            for (int c = 0; c < TILE; c++) {
                packed[j * TILE + c] = scale * ownPanel[Layout.at(first + c, j)];
            }
        }
        loops.combine(otherPanel, columns, packed, 0, strip, rows);
    }

    private void dropDiagonal(boolean same, int first, float[] strip) {
        if (same && !withDiagonal) {
            for (int c = 0; c < TILE && first + c < own.rows(); c++) {
                strip[loops.stripIndex(first + c, c)] = 0;
            }
        }
    }

    private void weighted(GegenbauerSeries series, float[] t, float[] w, float[] out, int rows) {
        series.evaluate(loops, t, out, rows * TILE);
        loops.multiply(w, out, 0, out, rows * TILE);
    }

    private void addDots(float scale, float[] strip, float[] panel, int columns, float[] target, int first, int rows) {
        float[] dots = space.tileSums(columns);
        loops.dots(strip, panel, columns, dots, rows);
        for (int j = 0; j < columns; j++) {
            for (int c = 0; c < TILE; c++) {
                target[Layout.at(first + c, j)] += scale * dots[j * TILE + c];
            }
        }
    }
}
