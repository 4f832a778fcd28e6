package io.zonal.core.simd.kernel;

import static io.zonal.core.simd.lanes.Layout.ALIGNED;
import static io.zonal.core.simd.lanes.Layout.TILE;

import io.zonal.core.simd.lanes.Layout;
import io.zonal.core.simd.lanes.Primitives;
import java.util.Arrays;

/**
 * Moments and polynomials of any order on one block. Both visit each distinct monomial once: they recurse on its
 * leading indices, and hand the triangle of its last two to a register tile.
 */
public final class TensorKernels {
    private final Workspace space;
    private final Primitives loops;
    private final float[] panel;
    private final int dimension;
    private final int rows;

    /** Works on one block. */
    public TensorKernels(Workspace space, PanelBlock block) {
        this(space, block.panel(), block.dimension(), block.padded());
    }

    /** Works on the columns of any panel. */
    TensorKernels(Workspace space, float[] panel, int dimension, int paddedRows) {
        this.space = space;
        this.loops = space.loops();
        this.panel = panel;
        this.dimension = dimension;
        this.rows = paddedRows;
    }

    /** Adds the packed entries of {@code sum_r factors[r] z_r^order} to {@code sum}. */
    public void addMoment(int order, float[] factors, double[] sum) {
        addMoment(order, dimension, factors, sum, 0);
    }

    /** Covers the monomials whose indices are below {@code side}, and returns the position after them. */
    int addMoment(int order, int side, float[] factors, double[] sum, int start) {
        int at = start;
        if (order == 0) {
            sum[at++] += loops.dot(factors, Workspace.ONES, 0, rows);
        } else if (order == 1) {
            for (int j = 0; j < side; j++) {
                sum[at++] += loops.dot(factors, panel, j, rows);
            }
        } else if (order == 2) {
            at = addTriangle(side, factors, sum, at);
        } else {
            float[] product = space.column(order);
            for (int i = 0; i < side; i++) {
                loops.multiply(factors, panel, i, product, rows);
                at = addMoment(order - 1, i + 1, product, sum, at);
            }
        }
        return at;
    }

    private int addTriangle(int side, float[] factors, double[] sum, int start) {
        float[] strip = space.strip(0);
        float[] dots = space.tileSums(side);
        int at = start;
        for (int end = Layout.firstStripEnd(side); end <= side; end += TILE) {
            int first = Math.max(0, end - TILE);
            loops.scale(factors, panel, first, strip, rows);
            loops.dots(strip, panel, end, dots, rows);
            for (int i = first; i < end; i++) {
                addRow(dots, i - first, i + 1, sum, at);
                at += i + 1;
            }
        }
        return at;
    }

    private static void addRow(float[] dots, int column, int length, double[] sum, int at) {
        for (int j = 0; j < length; j++) {
            sum[at + j] += dots[j * TILE + column];
        }
    }

    /** Sets {@code out[r]} to a polynomial's value at {@code z_r}. */
    public void evaluate(TiledPolynomial polynomial, float[] out) {
        if (polynomial.order == 0) {
            Arrays.fill(out, polynomial.coefficients[0]);
        } else {
            evaluate(polynomial.order, dimension, polynomial.coefficients, 0, out);
        }
    }

    /** Horner's rule over the monomials whose indices are below {@code side}; returns the position after them. */
    private int evaluate(int order, int side, float[] coefficients, int start, float[] out) {
        Arrays.fill(out, ALIGNED, ALIGNED + rows, 0);
        int at = start;
        if (order == 1) {
            for (int j = 0; j < side; j++) {
                loops.addScaled(coefficients[at++], panel, j, out, rows);
            }
        } else if (order == 2) {
            for (int end = Layout.firstStripEnd(side); end <= side; end += TILE) {
                loops.addForm(panel, end, coefficients, at, out, rows);
                at += end * TILE;
            }
        } else {
            float[] inner = space.column(order);
            for (int i = 0; i < side; i++) {
                at = evaluate(order - 1, i + 1, coefficients, at, inner);
                loops.addProduct(inner, panel, i, out, rows);
            }
        }
        return at;
    }
}
