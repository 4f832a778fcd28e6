package io.zonal.core.simd.lanes;

import static io.zonal.core.simd.lanes.Layout.ALIGNED_DOUBLE;
import static io.zonal.core.simd.lanes.Layout.STRIDE;
import static io.zonal.core.simd.lanes.Layout.TILE;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** The register tiles for outer products in double precision. Their loops are shaped as in {@link VectorTiles}. */
final class VectorDoubleTiles {
    static final VectorSpecies<Double> D = VectorTiles.S.withLanes(double.class);
    static final int DL = D.length();
    static final Class<? extends DoubleVector> DOUBLES = D.vectorType().asSubclass(DoubleVector.class);

    private VectorDoubleTiles() {}

    /** {@link Primitives#scale}, for doubles. */
    static void scale(double[] factors, double[] panel, int first, double[] strip, int rows) {
        for (int r = 0, at = Layout.doubleAt(0, first); r < rows; r += DL, at += DL) {
            int out = ALIGNED_DOUBLE + r * TILE;
            DoubleVector factor = DoubleVector.fromArray(D, factors, ALIGNED_DOUBLE + r);
            DoubleVector.fromArray(D, panel, at).mul(factor).intoArray(strip, out);
            DoubleVector.fromArray(D, panel, at + STRIDE).mul(factor).intoArray(strip, out + DL);
            DoubleVector.fromArray(D, panel, at + 2 * STRIDE).mul(factor).intoArray(strip, out + 2 * DL);
            DoubleVector.fromArray(D, panel, at + 3 * STRIDE).mul(factor).intoArray(strip, out + 3 * DL);
            DoubleVector.fromArray(D, panel, at + 4 * STRIDE).mul(factor).intoArray(strip, out + 4 * DL);
            DoubleVector.fromArray(D, panel, at + 5 * STRIDE).mul(factor).intoArray(strip, out + 5 * DL);
        }
    }

    /** {@link VectorTiles#dots}, for doubles. */
    static void dots(double[] strip, double[] panel, int column, double[] lanes, int rows) {
        DoubleVector a0 = DoubleVector.zero(D), a1 = a0, a2 = a0, a3 = a0, a4 = a0, a5 = a0;
        DoubleVector b0 = a0, b1 = a0, b2 = a0, b3 = a0, b4 = a0, b5 = a0;
        for (int p = ALIGNED_DOUBLE, r = Layout.doubleAt(0, column), end = ALIGNED_DOUBLE + rows * TILE;
                p < end;
                p += TILE * DL, r += DL) {
            DoubleVector a = DoubleVector.fromArray(D, panel, r);
            DoubleVector b = DoubleVector.fromArray(D, panel, r + STRIDE);
            DoubleVector k = DoubleVector.fromArray(D, strip, p);
            a0 = a.fma(k, a0);
            b0 = b.fma(k, b0);
            k = DoubleVector.fromArray(D, strip, p + DL);
            a1 = a.fma(k, a1);
            b1 = b.fma(k, b1);
            k = DoubleVector.fromArray(D, strip, p + 2 * DL);
            a2 = a.fma(k, a2);
            b2 = b.fma(k, b2);
            k = DoubleVector.fromArray(D, strip, p + 3 * DL);
            a3 = a.fma(k, a3);
            b3 = b.fma(k, b3);
            k = DoubleVector.fromArray(D, strip, p + 4 * DL);
            a4 = a.fma(k, a4);
            b4 = b.fma(k, b4);
            k = DoubleVector.fromArray(D, strip, p + 5 * DL);
            a5 = a.fma(k, a5);
            b5 = b.fma(k, b5);
        }
        int out = ALIGNED_DOUBLE + column * TILE * DL;
        DOUBLES.cast(a0).intoArray(lanes, out);
        DOUBLES.cast(a1).intoArray(lanes, out + DL);
        DOUBLES.cast(a2).intoArray(lanes, out + 2 * DL);
        DOUBLES.cast(a3).intoArray(lanes, out + 3 * DL);
        DOUBLES.cast(a4).intoArray(lanes, out + 4 * DL);
        DOUBLES.cast(a5).intoArray(lanes, out + 5 * DL);
        DOUBLES.cast(b0).intoArray(lanes, out + 6 * DL);
        DOUBLES.cast(b1).intoArray(lanes, out + 7 * DL);
        DOUBLES.cast(b2).intoArray(lanes, out + 8 * DL);
        DOUBLES.cast(b3).intoArray(lanes, out + 9 * DL);
        DOUBLES.cast(b4).intoArray(lanes, out + 10 * DL);
        DOUBLES.cast(b5).intoArray(lanes, out + 11 * DL);
    }

    /** {@link Primitives#addBand} for two vectors of {@code j}. */
    static void products(
            double[] left,
            double[] right,
            int[] starts,
            double[] weights,
            int from,
            int to,
            int i,
            int j,
            double[] sums,
            int at,
            int stride) {
        DoubleVector a0 = DoubleVector.fromArray(D, sums, at), b0 = DoubleVector.fromArray(D, sums, at + DL);
        DoubleVector a1 = DoubleVector.fromArray(D, sums, at + stride),
                b1 = DoubleVector.fromArray(D, sums, at + stride + DL);
        DoubleVector a2 = DoubleVector.fromArray(D, sums, at + 2 * stride),
                b2 = DoubleVector.fromArray(D, sums, at + 2 * stride + DL);
        DoubleVector a3 = DoubleVector.fromArray(D, sums, at + 3 * stride),
                b3 = DoubleVector.fromArray(D, sums, at + 3 * stride + DL);
        for (int k = from; k < to; k++) {
            int row = starts[k];
            DoubleVector weight = DoubleVector.broadcast(D, weights[k]);
            DoubleVector a = DoubleVector.fromArray(D, right, row + j).mul(weight);
            DoubleVector b = DoubleVector.fromArray(D, right, row + j + DL).mul(weight);
            DoubleVector x = DoubleVector.broadcast(D, left[row + i]);
            a0 = a.fma(x, a0);
            b0 = b.fma(x, b0);
            x = DoubleVector.broadcast(D, left[row + i + 1]);
            a1 = a.fma(x, a1);
            b1 = b.fma(x, b1);
            x = DoubleVector.broadcast(D, left[row + i + 2]);
            a2 = a.fma(x, a2);
            b2 = b.fma(x, b2);
            x = DoubleVector.broadcast(D, left[row + i + 3]);
            a3 = a.fma(x, a3);
            b3 = b.fma(x, b3);
        }
        DOUBLES.cast(a0).intoArray(sums, at);
        DOUBLES.cast(b0).intoArray(sums, at + DL);
        DOUBLES.cast(a1).intoArray(sums, at + stride);
        DOUBLES.cast(b1).intoArray(sums, at + stride + DL);
        DOUBLES.cast(a2).intoArray(sums, at + 2 * stride);
        DOUBLES.cast(b2).intoArray(sums, at + 2 * stride + DL);
        DOUBLES.cast(a3).intoArray(sums, at + 3 * stride);
        DOUBLES.cast(b3).intoArray(sums, at + 3 * stride + DL);
    }
}
