package io.zonal.core.simd.lanes;

import static io.zonal.core.simd.lanes.VectorTiles.FLOATS;
import static io.zonal.core.simd.lanes.VectorTiles.L;
import static io.zonal.core.simd.lanes.VectorTiles.S;

import io.zonal.api.core.SlotRows;
import jdk.incubator.vector.FloatVector;

/**
 * The register tiles of an ensemble, each from row {@code i} and column {@code j} of the sums. All add their terms in the same
 * order, so a result does not depend on the tile that made it.
 */
final class VectorLaneTiles {
    private VectorLaneTiles() {}

    /** Copies two rows, column by column, into a group of so many rows that begins at some entry of an aligned array. */
    static void packPair(LaneMatrix matrix, int row, int height, float[] packed, int entry) {
        float[] values = matrix.values();
        int step = height * L, across = matrix.across(), down = matrix.down();
        for (int p = matrix.index(row, 0), q = Layout.ALIGNED + entry * L, end = q + matrix.columns() * step;
                q < end;
                p += across, q += step) {
            FloatVector.fromArray(S, values, p).intoArray(packed, q);
            FloatVector.fromArray(S, values, p + down).intoArray(packed, q + L);
        }
    }

    /**
     * Takes row {@code i} of a matrix that is packed by four rows, and column {@code j} of one by two columns. With steps that
     * vary, bounds checks halve the speed.
     */
    static void product4x2(float[] a, int i, float[] b, int j, int depth, LaneMatrix sums, int at, boolean adds) {
        FloatVector s0 = FloatVector.zero(S), s1 = s0, s2 = s0, s3 = s0, t0 = s0, t1 = s0, t2 = s0, t3 = s0;
        for (int p = Layout.ALIGNED + i * depth * L, q = Layout.ALIGNED + j * depth * L, end = p + 4 * depth * L;
                p < end;
                p += 4 * L, q += 2 * L) {
            FloatVector x = FloatVector.fromArray(S, b, q), y = FloatVector.fromArray(S, b, q + L);
            FloatVector factor = FloatVector.fromArray(S, a, p);
            s0 = factor.fma(x, s0);
            t0 = factor.fma(y, t0);
            factor = FloatVector.fromArray(S, a, p + L);
            s1 = factor.fma(x, s1);
            t1 = factor.fma(y, t1);
            factor = FloatVector.fromArray(S, a, p + 2 * L);
            s2 = factor.fma(x, s2);
            t2 = factor.fma(y, t2);
            factor = FloatVector.fromArray(S, a, p + 3 * L);
            s3 = factor.fma(x, s3);
            t3 = factor.fma(y, t3);
        }
        float[] c = sums.values();
        int p = at, q = p + sums.across(), step = sums.down();
        if (adds) {
            FloatVector.fromArray(S, c, p).add(FLOATS.cast(s0)).intoArray(c, p);
            FloatVector.fromArray(S, c, q).add(FLOATS.cast(t0)).intoArray(c, q);
            FloatVector.fromArray(S, c, p + step).add(FLOATS.cast(s1)).intoArray(c, p + step);
            FloatVector.fromArray(S, c, q + step).add(FLOATS.cast(t1)).intoArray(c, q + step);
            FloatVector.fromArray(S, c, p + 2 * step).add(FLOATS.cast(s2)).intoArray(c, p + 2 * step);
            FloatVector.fromArray(S, c, q + 2 * step).add(FLOATS.cast(t2)).intoArray(c, q + 2 * step);
            FloatVector.fromArray(S, c, p + 3 * step).add(FLOATS.cast(s3)).intoArray(c, p + 3 * step);
            FloatVector.fromArray(S, c, q + 3 * step).add(FLOATS.cast(t3)).intoArray(c, q + 3 * step);
        } else {
            FLOATS.cast(s0).intoArray(c, p);
            FLOATS.cast(t0).intoArray(c, q);
            FLOATS.cast(s1).intoArray(c, p + step);
            FLOATS.cast(t1).intoArray(c, q + step);
            FLOATS.cast(s2).intoArray(c, p + 2 * step);
            FLOATS.cast(t2).intoArray(c, q + 2 * step);
            FLOATS.cast(s3).intoArray(c, p + 3 * step);
            FLOATS.cast(t3).intoArray(c, q + 3 * step);
        }
    }

    static void product4x1(LaneMatrix left, LaneMatrix right, LaneMatrix sums, int i, int j) {
        float[] a = left.values(), b = right.values(), c = sums.values();
        int down = left.down(), stepA = left.across(), stepB = right.down();
        FloatVector s0 = FloatVector.zero(S), s1 = s0, s2 = s0, s3 = s0;
        for (int p = left.index(i, 0), q = right.index(0, j), end = left.index(i, left.columns());
                p < end;
                p += stepA, q += stepB) {
            FloatVector x = FloatVector.fromArray(S, b, q);
            s0 = FloatVector.fromArray(S, a, p).fma(x, s0);
            s1 = FloatVector.fromArray(S, a, p + down).fma(x, s1);
            s2 = FloatVector.fromArray(S, a, p + 2 * down).fma(x, s2);
            s3 = FloatVector.fromArray(S, a, p + 3 * down).fma(x, s3);
        }
        int p = sums.index(i, j), step = sums.down();
        FloatVector.fromArray(S, c, p).add(FLOATS.cast(s0)).intoArray(c, p);
        FloatVector.fromArray(S, c, p + step).add(FLOATS.cast(s1)).intoArray(c, p + step);
        FloatVector.fromArray(S, c, p + 2 * step).add(FLOATS.cast(s2)).intoArray(c, p + 2 * step);
        FloatVector.fromArray(S, c, p + 3 * step).add(FLOATS.cast(s3)).intoArray(c, p + 3 * step);
    }

    static void product1x1(LaneMatrix left, LaneMatrix right, LaneMatrix sums, int i, int j) {
        float[] a = left.values(), b = right.values(), c = sums.values();
        int stepA = left.across(), stepB = right.down();
        FloatVector sum = FloatVector.zero(S);
        for (int p = left.index(i, 0), q = right.index(0, j), end = left.index(i, left.columns());
                p < end;
                p += stepA, q += stepB) {
            sum = FloatVector.fromArray(S, a, p).fma(FloatVector.fromArray(S, b, q), sum);
        }
        FloatVector.fromArray(S, c, sums.index(i, j)).add(FLOATS.cast(sum)).intoArray(c, sums.index(i, j));
    }

    /** The columns of the right matrix follow one another. */
    static void combination3x3(LaneMatrix left, LaneMatrix right, LaneMatrix sums, int i, int j) {
        float[] a = left.values(), b = right.values(), c = sums.values();
        int down = left.down(), stepA = left.across(), stepB = right.down();
        FloatVector r0 = FloatVector.zero(S), r1 = r0, r2 = r0, s0 = r0, s1 = r0, s2 = r0, t0 = r0, t1 = r0, t2 = r0;
        for (int p = left.index(i, 0), q = right.index(0, j), end = left.index(i, left.columns());
                p < end;
                p += stepA, q += stepB) {
            FloatVector x = FloatVector.fromArray(S, b, q), y = FloatVector.fromArray(S, b, q + L);
            FloatVector z = FloatVector.fromArray(S, b, q + 2 * L);
            FloatVector factor = FloatVector.broadcast(S, a[p]);
            r0 = factor.fma(x, r0);
            s0 = factor.fma(y, s0);
            t0 = factor.fma(z, t0);
            factor = FloatVector.broadcast(S, a[p + down]);
            r1 = factor.fma(x, r1);
            s1 = factor.fma(y, s1);
            t1 = factor.fma(z, t1);
            factor = FloatVector.broadcast(S, a[p + 2 * down]);
            r2 = factor.fma(x, r2);
            s2 = factor.fma(y, s2);
            t2 = factor.fma(z, t2);
        }
        int p = sums.index(i, j), q = p + sums.across(), r = q + sums.across(), step = sums.down();
        FloatVector.fromArray(S, c, p).add(FLOATS.cast(r0)).intoArray(c, p);
        FloatVector.fromArray(S, c, q).add(FLOATS.cast(s0)).intoArray(c, q);
        FloatVector.fromArray(S, c, r).add(FLOATS.cast(t0)).intoArray(c, r);
        FloatVector.fromArray(S, c, p + step).add(FLOATS.cast(r1)).intoArray(c, p + step);
        FloatVector.fromArray(S, c, q + step).add(FLOATS.cast(s1)).intoArray(c, q + step);
        FloatVector.fromArray(S, c, r + step).add(FLOATS.cast(t1)).intoArray(c, r + step);
        FloatVector.fromArray(S, c, p + 2 * step).add(FLOATS.cast(r2)).intoArray(c, p + 2 * step);
        FloatVector.fromArray(S, c, q + 2 * step).add(FLOATS.cast(s2)).intoArray(c, q + 2 * step);
        FloatVector.fromArray(S, c, r + 2 * step).add(FLOATS.cast(t2)).intoArray(c, r + 2 * step);
    }

    static void combination4x1(LaneMatrix left, LaneMatrix right, LaneMatrix sums, int i, int j) {
        float[] a = left.values(), b = right.values(), c = sums.values();
        int down = left.down(), stepA = left.across(), stepB = right.down();
        FloatVector s0 = FloatVector.zero(S), s1 = s0, s2 = s0, s3 = s0;
        for (int p = left.index(i, 0), q = right.index(0, j), end = left.index(i, left.columns());
                p < end;
                p += stepA, q += stepB) {
            FloatVector x = FloatVector.fromArray(S, b, q);
            s0 = FloatVector.broadcast(S, a[p]).fma(x, s0);
            s1 = FloatVector.broadcast(S, a[p + down]).fma(x, s1);
            s2 = FloatVector.broadcast(S, a[p + 2 * down]).fma(x, s2);
            s3 = FloatVector.broadcast(S, a[p + 3 * down]).fma(x, s3);
        }
        int p = sums.index(i, j), step = sums.down();
        FloatVector.fromArray(S, c, p).add(FLOATS.cast(s0)).intoArray(c, p);
        FloatVector.fromArray(S, c, p + step).add(FLOATS.cast(s1)).intoArray(c, p + step);
        FloatVector.fromArray(S, c, p + 2 * step).add(FLOATS.cast(s2)).intoArray(c, p + 2 * step);
        FloatVector.fromArray(S, c, p + 3 * step).add(FLOATS.cast(s3)).intoArray(c, p + 3 * step);
    }

    static void combination1x1(LaneMatrix left, LaneMatrix right, LaneMatrix sums, int i, int j) {
        float[] a = left.values(), b = right.values(), c = sums.values();
        int stepA = left.across(), stepB = right.down();
        FloatVector sum = FloatVector.zero(S);
        for (int p = left.index(i, 0), q = right.index(0, j), end = left.index(i, left.columns());
                p < end;
                p += stepA, q += stepB) {
            sum = FloatVector.broadcast(S, a[p]).fma(FloatVector.fromArray(S, b, q), sum);
        }
        FloatVector.fromArray(S, c, sums.index(i, j)).add(FLOATS.cast(sum)).intoArray(c, sums.index(i, j));
    }

    /** {@link LanePrimitives#gather} for three indices, from {@code a} on. */
    static void gather3(LaneMatrix points, SlotRows cells, int row, LaneMatrix indices, int a, int column) {
        float[] table = points.values(), shares = cells.shares();
        int[] slots = cells.slots();
        int first = points.index(0, a), down = points.down();
        FloatVector s0 = FloatVector.zero(S), s1 = s0, s2 = s0;
        for (int cell = row * cells.columns(), end = cell + cells.columns(); cell < end; cell++) {
            int p = first + slots[cell] * down, q = p + down;
            FloatVector upper = FloatVector.broadcast(S, shares[cell]);
            FloatVector lower = FloatVector.broadcast(S, 1 - shares[cell]);
            s0 = FloatVector.fromArray(S, table, q)
                    .fma(upper, FloatVector.fromArray(S, table, p).fma(lower, s0));
            s1 = FloatVector.fromArray(S, table, q + L)
                    .fma(upper, FloatVector.fromArray(S, table, p + L).fma(lower, s1));
            s2 = FloatVector.fromArray(S, table, q + 2 * L)
                    .fma(upper, FloatVector.fromArray(S, table, p + 2 * L).fma(lower, s2));
        }
        FLOATS.cast(s0).intoArray(indices.values(), indices.index(a, column));
        FLOATS.cast(s1).intoArray(indices.values(), indices.index(a + 1, column));
        FLOATS.cast(s2).intoArray(indices.values(), indices.index(a + 2, column));
    }

    static void gather1(LaneMatrix points, SlotRows cells, int row, LaneMatrix indices, int a, int column) {
        float[] table = points.values(), shares = cells.shares();
        int[] slots = cells.slots();
        int first = points.index(0, a), down = points.down();
        FloatVector sum = FloatVector.zero(S);
        for (int cell = row * cells.columns(), end = cell + cells.columns(); cell < end; cell++) {
            int p = first + slots[cell] * down;
            FloatVector lower = FloatVector.fromArray(S, table, p).fma(FloatVector.broadcast(S, 1 - shares[cell]), sum);
            sum = FloatVector.fromArray(S, table, p + down).fma(FloatVector.broadcast(S, shares[cell]), lower);
        }
        FLOATS.cast(sum).intoArray(indices.values(), indices.index(a, column));
    }

    /** {@link LanePrimitives#scatter} for three indices, from {@code a} on. */
    static void scatter3(LaneMatrix points, SlotRows cells, int row, LaneMatrix indices, int a, int column) {
        float[] table = points.values(), shares = cells.shares();
        int[] slots = cells.slots();
        int first = points.index(0, a), down = points.down();
        FloatVector g0 = FloatVector.fromArray(S, indices.values(), indices.index(a, column));
        FloatVector g1 = FloatVector.fromArray(S, indices.values(), indices.index(a + 1, column));
        FloatVector g2 = FloatVector.fromArray(S, indices.values(), indices.index(a + 2, column));
        for (int cell = row * cells.columns(), end = cell + cells.columns(); cell < end; cell++) {
            int p = first + slots[cell] * down, q = p + down;
            FloatVector upper = FloatVector.broadcast(S, shares[cell]);
            FloatVector lower = FloatVector.broadcast(S, 1 - shares[cell]);
            lower.fma(g0, FloatVector.fromArray(S, table, p)).intoArray(table, p);
            lower.fma(g1, FloatVector.fromArray(S, table, p + L)).intoArray(table, p + L);
            lower.fma(g2, FloatVector.fromArray(S, table, p + 2 * L)).intoArray(table, p + 2 * L);
            upper.fma(g0, FloatVector.fromArray(S, table, q)).intoArray(table, q);
            upper.fma(g1, FloatVector.fromArray(S, table, q + L)).intoArray(table, q + L);
            upper.fma(g2, FloatVector.fromArray(S, table, q + 2 * L)).intoArray(table, q + 2 * L);
        }
    }

    static void scatter1(LaneMatrix points, SlotRows cells, int row, LaneMatrix indices, int a, int column) {
        float[] table = points.values(), shares = cells.shares();
        int[] slots = cells.slots();
        int first = points.index(0, a), down = points.down();
        FloatVector term = FloatVector.fromArray(S, indices.values(), indices.index(a, column));
        for (int cell = row * cells.columns(), end = cell + cells.columns(); cell < end; cell++) {
            int p = first + slots[cell] * down, q = p + down;
            FloatVector.broadcast(S, 1 - shares[cell])
                    .fma(term, FloatVector.fromArray(S, table, p))
                    .intoArray(table, p);
            FloatVector.broadcast(S, shares[cell])
                    .fma(term, FloatVector.fromArray(S, table, q))
                    .intoArray(table, q);
        }
    }
}
