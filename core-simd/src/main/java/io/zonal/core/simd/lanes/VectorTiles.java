package io.zonal.core.simd.lanes;

import static io.zonal.core.simd.lanes.Layout.ALIGNED;
import static io.zonal.core.simd.lanes.Layout.STRIDE;
import static io.zonal.core.simd.lanes.Layout.TILE;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The register tiles that do nearly all the arithmetic: 6 x 2 accumulators of floats.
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
    /** After a loop, C2 knows a vector's class only from a profile that may be missing, and would box it. A cast tells it. */
    static final Class<? extends FloatVector> FLOATS = S.vectorType().asSubclass(FloatVector.class);

    private VectorTiles() {}

    /** {@link Primitives#combine} for the two vectors of rows from {@code row} on. */
    static void combine(float[] panel, int columns, float[] coefficients, int at, float[] strip, int row) {
        FloatVector a0 = FloatVector.zero(S), a1 = a0, a2 = a0, a3 = a0, a4 = a0, a5 = a0;
        FloatVector b0 = a0, b1 = a0, b2 = a0, b3 = a0, b4 = a0, b5 = a0;
        for (int p = ALIGNED + row, q = at, end = Layout.at(0, columns); p < end; p += STRIDE, q += TILE) {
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
        int out = ALIGNED + row * TILE;
        FLOATS.cast(a0).intoArray(strip, out);
        FLOATS.cast(a1).intoArray(strip, out + L);
        FLOATS.cast(a2).intoArray(strip, out + 2 * L);
        FLOATS.cast(a3).intoArray(strip, out + 3 * L);
        FLOATS.cast(a4).intoArray(strip, out + 4 * L);
        FLOATS.cast(a5).intoArray(strip, out + 5 * L);
        FLOATS.cast(b0).intoArray(strip, out + 6 * L);
        FLOATS.cast(b1).intoArray(strip, out + 7 * L);
        FLOATS.cast(b2).intoArray(strip, out + 8 * L);
        FLOATS.cast(b3).intoArray(strip, out + 9 * L);
        FLOATS.cast(b4).intoArray(strip, out + 10 * L);
        FLOATS.cast(b5).intoArray(strip, out + 11 * L);
    }

    /** {@link Primitives#addForm} for the same rows. The loop is that of {@link #combine}, as vectors cannot be returned. */
    static void form(float[] panel, int columns, float[] coefficients, int at, float[] out, int row) {
        FloatVector a0 = FloatVector.zero(S), a1 = a0, a2 = a0, a3 = a0, a4 = a0, a5 = a0;
        FloatVector b0 = a0, b1 = a0, b2 = a0, b3 = a0, b4 = a0, b5 = a0;
        for (int p = ALIGNED + row, q = at, end = Layout.at(0, columns); p < end; p += STRIDE, q += TILE) {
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
        int own = Layout.at(row, Math.max(0, columns - TILE));
        a0 = FLOATS.cast(a0).fma(FloatVector.fromArray(S, panel, own), FloatVector.fromArray(S, out, ALIGNED + row));
        a0 = FLOATS.cast(a1).fma(FloatVector.fromArray(S, panel, own + STRIDE), a0);
        a0 = FLOATS.cast(a2).fma(FloatVector.fromArray(S, panel, own + 2 * STRIDE), a0);
        a0 = FLOATS.cast(a3).fma(FloatVector.fromArray(S, panel, own + 3 * STRIDE), a0);
        a0 = FLOATS.cast(a4).fma(FloatVector.fromArray(S, panel, own + 4 * STRIDE), a0);
        a0 = FLOATS.cast(a5).fma(FloatVector.fromArray(S, panel, own + 5 * STRIDE), a0);
        a0.intoArray(out, ALIGNED + row);
        b0 = FLOATS.cast(b0)
                .fma(FloatVector.fromArray(S, panel, own + L), FloatVector.fromArray(S, out, ALIGNED + row + L));
        b0 = FLOATS.cast(b1).fma(FloatVector.fromArray(S, panel, own + L + STRIDE), b0);
        b0 = FLOATS.cast(b2).fma(FloatVector.fromArray(S, panel, own + L + 2 * STRIDE), b0);
        b0 = FLOATS.cast(b3).fma(FloatVector.fromArray(S, panel, own + L + 3 * STRIDE), b0);
        b0 = FLOATS.cast(b4).fma(FloatVector.fromArray(S, panel, own + L + 4 * STRIDE), b0);
        b0 = FLOATS.cast(b5).fma(FloatVector.fromArray(S, panel, own + L + 5 * STRIDE), b0);
        b0.intoArray(out, ALIGNED + row + L);
    }

    /** {@link Primitives#dots} for the two columns from {@code column} on, each sum still spread over its lanes. */
    static void dots(float[] strip, float[] panel, int column, float[] lanes, int rows) {
        FloatVector a0 = FloatVector.zero(S), a1 = a0, a2 = a0, a3 = a0, a4 = a0, a5 = a0;
        FloatVector b0 = a0, b1 = a0, b2 = a0, b3 = a0, b4 = a0, b5 = a0;
        for (int p = ALIGNED, r = Layout.at(0, column), end = ALIGNED + rows * TILE; p < end; p += TILE * L, r += L) {
            FloatVector a = FloatVector.fromArray(S, panel, r);
            FloatVector b = FloatVector.fromArray(S, panel, r + STRIDE);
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
        int out = ALIGNED + column * TILE * L;
        FLOATS.cast(a0).intoArray(lanes, out);
        FLOATS.cast(a1).intoArray(lanes, out + L);
        FLOATS.cast(a2).intoArray(lanes, out + 2 * L);
        FLOATS.cast(a3).intoArray(lanes, out + 3 * L);
        FLOATS.cast(a4).intoArray(lanes, out + 4 * L);
        FLOATS.cast(a5).intoArray(lanes, out + 5 * L);
        FLOATS.cast(b0).intoArray(lanes, out + 6 * L);
        FLOATS.cast(b1).intoArray(lanes, out + 7 * L);
        FLOATS.cast(b2).intoArray(lanes, out + 8 * L);
        FLOATS.cast(b3).intoArray(lanes, out + 9 * L);
        FLOATS.cast(b4).intoArray(lanes, out + 10 * L);
        FLOATS.cast(b5).intoArray(lanes, out + 11 * L);
    }
}
