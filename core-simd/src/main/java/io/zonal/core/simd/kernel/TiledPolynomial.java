package io.zonal.core.simd.kernel;

import static io.zonal.core.simd.lanes.Layout.TILE;

import io.zonal.core.simd.lanes.Layout;
import io.zonal.toolkit.polynomials.Counting;
import java.io.Serializable;

/**
 * A homogeneous polynomial in {@code z}, laid out in the order in which {@link TensorKernels} reads it.
 *
 * <p>Fixing all but the last two of the descending indices of a monomial leaves a lower triangle. Each triangle is cut
 * into strips of {@link Layout#TILE} rows, of which the first and shortest may be incomplete.
 */
public final class TiledPolynomial implements Serializable {
    private static final long serialVersionUID = 1;

    final int order;
    final float[] coefficients;

    /** Lays out one coefficient per monomial, given in packed order. */
    public TiledPolynomial(int dimension, int order, double[] packed) {
        this.order = order;
        this.coefficients = new float[(int) size(dimension, order)];
        if (order < 2) {
            for (int j = 0; j < packed.length; j++) {
                coefficients[j] = (float) packed[j];
            }
        } else {
            new Packer(packed, coefficients).pack(order, dimension);
        }
    }

    /** Returns the length of the layout, which is also the multiply-adds that the tiles spend on each row. */
    public static double size(int dimension, int order) {
        if (order < 2) {
            return Counting.monomials(dimension, order);
        }
        double total = 0;
        for (int side = order == 2 ? dimension : 1; side <= dimension; side++) {
            double triangles = order == 2 ? 1 : Counting.monomials(dimension - side + 1, order - 3);
            double strips = (side - Layout.firstStripEnd(side)) / (double) TILE + 1;
            total += triangles * TILE * strips * (Layout.firstStripEnd(side) + side) / 2;
        }
        return total;
    }

    private static final class Packer {
        private final double[] packed;
        private final float[] tiled;
        private int from;
        private int to;

        Packer(double[] packed, float[] tiled) {
            this.packed = packed;
            this.tiled = tiled;
        }

        void pack(int order, int side) {
            if (order > 2) {
                for (int i = 0; i < side; i++) {
                    pack(order - 1, i + 1);
                }
                return;
            }
            for (int end = Layout.firstStripEnd(side); end <= side; end += TILE) {
                int first = Math.max(0, end - TILE);
                for (int i = first; i < end; i++) {
                    for (int j = 0; j <= i; j++) {
                        tiled[to + j * TILE + i - first] = (float) packed[from++];
                    }
                }
                to += end * TILE;
            }
        }
    }
}
