package io.zonal.core.simd.lanes;

import static io.zonal.core.simd.lanes.Layout.STRIDE;
import static io.zonal.core.simd.lanes.Layout.TILE;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The register tiles that do nearly all the arithmetic: two with 6 x 2 accumulators of floats, and one with 4 x 2 of doubles.
 *
 * <p>Their loops count with the index that has the large step, and carry the other along. C2 does not unroll such a
 * loop, and the bounds checks on the second index keep it from hoisting loads. Either would spill the accumulators and
 * halve the speed.
 */
final class VectorTiles {
    static final VectorSpecies<Float> S = FloatVector.SPECIES_PREFERRED.vectorBitSize() > 512
            ? FloatVector.SPECIES_512
            : FloatVector.SPECIES_PREFERRED;
    static final int L = S.length();
    static final VectorSpecies<Double> D = S.withLanes(double.class);
    static final int DL = D.length();

    private VectorTiles() {}

    /** {@link Primitives#combine} for the two vectors of rows from {@code row} on. */
    static void combine(float[] panel, int columns, float[] coefficients, int at, float[] strip, int row) {
        FloatVector a0 = FloatVector.zero(S), a1 = a0, a2 = a0, a3 = a0, a4 = a0, a5 = a0;
        FloatVector b0 = a0, b1 = a0, b2 = a0, b3 = a0, b4 = a0, b5 = a0;
        for (int p = row, q = at, end = columns * STRIDE; p < end; p += STRIDE, q += TILE) {
            FloatVector a = FloatVector.fromArray(S, panel, p);
            FloatVector b = FloatVector.fromArray(S, panel, p + L);
            FloatVector k = FloatVector.broadcast(S, coefficients[q]);
            a0 = a.fma(k, a0);
            b0 = b.fma(k, b0);
            k = FloatVector.broadcast(S, coefficients[q + 1]);
            a1 = a.fma(k, a1);
            b1 = b.fma(k, b1);
            k = FloatVector.broadcast(S, coefficients[q + 2]);
            a2 = a.fma(k, a2);
            b2 = b.fma(k, b2);
            k = FloatVector.broadcast(S, coefficients[q + 3]);
            a3 = a.fma(k, a3);
            b3 = b.fma(k, b3);
            k = FloatVector.broadcast(S, coefficients[q + 4]);
            a4 = a.fma(k, a4);
            b4 = b.fma(k, b4);
            k = FloatVector.broadcast(S, coefficients[q + 5]);
            a5 = a.fma(k, a5);
            b5 = b.fma(k, b5);
        }
        int out = row * TILE;
        a0.intoArray(strip, out);
        a1.intoArray(strip, out + L);
        a2.intoArray(strip, out + 2 * L);
        a3.intoArray(strip, out + 3 * L);
        a4.intoArray(strip, out + 4 * L);
        a5.intoArray(strip, out + 5 * L);
        b0.intoArray(strip, out + 6 * L);
        b1.intoArray(strip, out + 7 * L);
        b2.intoArray(strip, out + 8 * L);
        b3.intoArray(strip, out + 9 * L);
        b4.intoArray(strip, out + 10 * L);
        b5.intoArray(strip, out + 11 * L);
    }

    /** {@link Primitives#dots} for the two columns from {@code column} on, each sum still spread over its lanes. */
    static void dots(float[] strip, float[] panel, int column, float[] lanes, int rows) {
        FloatVector a0 = FloatVector.zero(S), a1 = a0, a2 = a0, a3 = a0, a4 = a0, a5 = a0;
        FloatVector b0 = a0, b1 = a0, b2 = a0, b3 = a0, b4 = a0, b5 = a0;
        int first = column * STRIDE;
        for (int p = 0, r = 0, end = rows * TILE; p < end; p += TILE * L, r += L) {
            FloatVector a = FloatVector.fromArray(S, panel, first + r);
            FloatVector b = FloatVector.fromArray(S, panel, first + r + STRIDE);
            FloatVector k = FloatVector.fromArray(S, strip, p);
            a0 = a.fma(k, a0);
            b0 = b.fma(k, b0);
            k = FloatVector.fromArray(S, strip, p + L);
            a1 = a.fma(k, a1);
            b1 = b.fma(k, b1);
            k = FloatVector.fromArray(S, strip, p + 2 * L);
            a2 = a.fma(k, a2);
            b2 = b.fma(k, b2);
            k = FloatVector.fromArray(S, strip, p + 3 * L);
            a3 = a.fma(k, a3);
            b3 = b.fma(k, b3);
            k = FloatVector.fromArray(S, strip, p + 4 * L);
            a4 = a.fma(k, a4);
            b4 = b.fma(k, b4);
            k = FloatVector.fromArray(S, strip, p + 5 * L);
            a5 = a.fma(k, a5);
            b5 = b.fma(k, b5);
        }
        a0.intoArray(lanes, 0);
        a1.intoArray(lanes, L);
        a2.intoArray(lanes, 2 * L);
        a3.intoArray(lanes, 3 * L);
        a4.intoArray(lanes, 4 * L);
        a5.intoArray(lanes, 5 * L);
        b0.intoArray(lanes, 6 * L);
        b1.intoArray(lanes, 7 * L);
        b2.intoArray(lanes, 8 * L);
        b3.intoArray(lanes, 9 * L);
        b4.intoArray(lanes, 10 * L);
        b5.intoArray(lanes, 11 * L);
    }

    /** {@link Primitives#addGram} for four values of {@code i} and two vectors of {@code j}. */
    static void gram(
            double[] rows,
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
            DoubleVector a = DoubleVector.fromArray(D, rows, row + j).mul(weight);
            DoubleVector b = DoubleVector.fromArray(D, rows, row + j + DL).mul(weight);
            DoubleVector x = DoubleVector.broadcast(D, rows[row + i]);
            a0 = a.fma(x, a0);
            b0 = b.fma(x, b0);
            x = DoubleVector.broadcast(D, rows[row + i + 1]);
            a1 = a.fma(x, a1);
            b1 = b.fma(x, b1);
            x = DoubleVector.broadcast(D, rows[row + i + 2]);
            a2 = a.fma(x, a2);
            b2 = b.fma(x, b2);
            x = DoubleVector.broadcast(D, rows[row + i + 3]);
            a3 = a.fma(x, a3);
            b3 = b.fma(x, b3);
        }
        a0.intoArray(sums, at);
        b0.intoArray(sums, at + DL);
        a1.intoArray(sums, at + stride);
        b1.intoArray(sums, at + stride + DL);
        a2.intoArray(sums, at + 2 * stride);
        b2.intoArray(sums, at + 2 * stride + DL);
        a3.intoArray(sums, at + 3 * stride);
        b3.intoArray(sums, at + 3 * stride + DL);
    }
}
