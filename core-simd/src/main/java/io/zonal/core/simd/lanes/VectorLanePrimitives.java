package io.zonal.core.simd.lanes;

import static io.zonal.core.simd.lanes.VectorTiles.FLOATS;
import static io.zonal.core.simd.lanes.VectorTiles.L;
import static io.zonal.core.simd.lanes.VectorTiles.S;

import io.zonal.api.core.SlotRows;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;

/** The loops of an ensemble on the Vector API, with one vector for each entry. */
final class VectorLanePrimitives implements LanePrimitives {
    /** An exponential is the 64th power of that of a 64th, whose series is short. */
    private static final int SQUARINGS = 6;

    private static final float[] SERIES = {1 / 5040f, 1 / 720f, 1 / 120f, 1 / 24f, 1 / 6f, 1 / 2f, 1, 1};

    private static final int ONE_BITS = Float.floatToRawIntBits(1);

    private float[] packedLeft = {};
    private float[] packedRight = {};

    @Override
    public int lanes() {
        return L;
    }

    @Override
    public void setProduct(LaneMatrix left, LaneMatrix right, LaneMatrix product) {
        if (product.rows() % 4 == 0 && product.columns() % 2 == 0) {
            wholeTiles(left, right, product, false);
        } else {
            LanePrimitives.super.setProduct(left, right, product);
        }
    }

    @Override
    public void addProduct(LaneMatrix left, LaneMatrix right, LaneMatrix sums) {
        int rows = sums.rows() / 4 * 4;
        wholeTiles(left, right, sums, true);
        for (int i = 0; i < rows && sums.columns() % 2 == 1; i += 4) {
            VectorLaneTiles.product4x1(left, right, sums, i, sums.columns() - 1);
        }
        int rest = sums.rows() - rows;
        if (rest > 0 && sums.columns() >= 4) {
            addProduct(
                    right.transpose(),
                    left.rows(rows, rest).transpose(),
                    sums.rows(rows, rest).transpose());
            return;
        }
        for (int i = rows; i < sums.rows(); i++) {
            for (int j = 0; j < sums.columns(); j++) {
                VectorLaneTiles.product1x1(left, right, sums, i, j);
            }
        }
    }

    /** The shorter side is packed whole. The longer is packed a tile at a time, and so never leaves the first cache. */
    private void wholeTiles(LaneMatrix left, LaneMatrix right, LaneMatrix sums, boolean adds) {
        int rows = sums.rows() / 4 * 4;
        int columns = sums.columns() / 2 * 2;
        int depth = left.columns();
        if (rows == 0 || columns == 0) {
            return;
        }
        LaneMatrix byColumn = right.transpose();
        if (2 * rows <= columns) {
            packedLeft = packed(left, 0, rows, 4, packedLeft);
            for (int j = 0; j < columns; j += 2) {
                packedRight = packed(byColumn, j, 2, 2, packedRight);
                for (int i = 0; i < rows; i += 4) {
                    VectorLaneTiles.product4x2(packedLeft, i, packedRight, 0, depth, sums, sums.index(i, j), adds);
                }
            }
        } else {
            packedRight = packed(byColumn, 0, columns, 2, packedRight);
            for (int i = 0; i < rows; i += 4) {
                packedLeft = packed(left, i, 4, 4, packedLeft);
                for (int j = 0; j < columns; j += 2) {
                    VectorLaneTiles.product4x2(packedLeft, 0, packedRight, j, depth, sums, sums.index(i, j), adds);
                }
            }
        }
    }

    private static float[] packed(LaneMatrix matrix, int first, int rows, int height, float[] room) {
        int length = Layout.ALIGNED + rows * matrix.columns() * L;
        float[] packed = room.length < length ? new float[length] : room;
        for (int i = 0; i < rows; i += 2) {
            VectorLaneTiles.packPair(
                    matrix, first + i, height, packed, i / height * height * matrix.columns() + i % height);
        }
        return packed;
    }

    @Override
    public void addCombination(LaneMatrix left, LaneMatrix right, LaneMatrix sums) {
        int rows = sums.rows() / 3 * 3;
        int columns = right.across() == L ? sums.columns() / 3 * 3 : 0;
        for (int j = 0; j < columns; j += 3) {
            for (int i = 0; i < rows; i += 3) {
                VectorLaneTiles.combination3x3(left, right, sums, i, j);
            }
        }
        for (int j = 0; j < sums.columns(); j++) {
            int i = j < columns ? rows : 0;
            for (; i + 4 <= sums.rows(); i += 4) {
                VectorLaneTiles.combination4x1(left, right, sums, i, j);
            }
            for (; i < sums.rows(); i++) {
                VectorLaneTiles.combination1x1(left, right, sums, i, j);
            }
        }
    }

    @Override
    public void addScaledRows(float[] factors, LaneMatrix terms, LaneMatrix sums) {
        float[] a = terms.values(), c = sums.values();
        for (int i = 0; i < sums.rows(); i++) {
            for (int p = terms.index(i, 0), q = sums.index(i, 0), end = sums.index(i, sums.columns());
                    q < end;
                    p += terms.across(), q += sums.across()) {
                FloatVector.fromArray(S, a, p)
                        .fma(FloatVector.broadcast(S, factors[i]), FloatVector.fromArray(S, c, q))
                        .intoArray(c, q);
            }
        }
    }

    @Override
    public void gather(LaneMatrix points, SlotRows cells, int row, LaneMatrix indices, int column) {
        int a = 0;
        for (; a + 3 <= points.columns(); a += 3) {
            VectorLaneTiles.gather3(points, cells, row, indices, a, column);
        }
        for (; a < points.columns(); a++) {
            VectorLaneTiles.gather1(points, cells, row, indices, a, column);
        }
    }

    @Override
    public void scatter(LaneMatrix points, SlotRows cells, int row, LaneMatrix indices, int column) {
        int a = 0;
        for (; a + 3 <= points.columns(); a += 3) {
            VectorLaneTiles.scatter3(points, cells, row, indices, a, column);
        }
        for (; a < points.columns(); a++) {
            VectorLaneTiles.scatter1(points, cells, row, indices, a, column);
        }
    }

    @Override
    public void activate(LaneMatrix values, LaneMatrix slopes) {
        float[] a = values.values(), b = slopes.values();
        for (int p = values.at(), q = slopes.at(), end = values.end(); p < end; p += L, q += L) {
            FloatVector x = FloatVector.fromArray(S, a, p);
            FloatVector quarter = x.mul(0.25f);
            // Floats from 0 up are ordered as their bits are, and whole numbers need no care for NaN and no masks.
            IntVector gate = quarter.add(0.5f).reinterpretAsInts();
            IntVector bits = gate.max(0).min(ONE_BITS);
            IntVector moved = gate.lanewise(VectorOperators.XOR, bits);
            IntVector outside = moved.or(moved.neg()).lanewise(VectorOperators.ASHR, 31);
            FloatVector clipped = bits.reinterpretAsFloats();
            x.mul(clipped).intoArray(a, p);
            clipped.add(quarter.reinterpretAsInts().and(outside.not()).reinterpretAsFloats())
                    .intoArray(b, q);
        }
    }

    @Override
    public void saturate(LaneMatrix values, LaneMatrix slopes) {
        float[] a = values.values(), b = slopes.values();
        for (int p = values.at(), q = slopes.at(), end = values.end(); p < end; p += L, q += L) {
            FloatVector x = FloatVector.fromArray(S, a, p);
            FloatVector clipped = x.blend(-2, x.lt(-2)).blend(2, x.compare(VectorOperators.GT, 2));
            clipped.abs().mul(-0.5f).add(1).intoArray(b, q);
            clipped.mul(clipped.abs().mul(-0.25f).add(1)).intoArray(a, p);
        }
    }

    @Override
    public void clip(LaneMatrix values, LaneMatrix floors, LaneMatrix ceilings) {
        float[] a = values.values(), low = floors.values(), high = ceilings.values();
        for (int p = values.at(), end = values.end(); p < end; p += L) {
            FloatVector.fromArray(S, a, p)
                    .min(FloatVector.fromArray(S, high, p))
                    .max(FloatVector.fromArray(S, low, p))
                    .intoArray(a, p);
        }
    }

    @Override
    public void multiply(LaneMatrix values, LaneMatrix factors) {
        float[] a = values.values(), b = factors.values();
        for (int p = values.at(), q = factors.at(), end = values.end(); p < end; p += L, q += L) {
            FloatVector.fromArray(S, a, p).mul(FloatVector.fromArray(S, b, q)).intoArray(a, p);
        }
    }

    @Override
    public void exponentiate(LaneMatrix values) {
        float[] a = values.values();
        for (int p = values.at(), end = values.end(); p < end; p += L) {
            FloatVector x = FloatVector.fromArray(S, a, p)
                    .max(-LARGEST_EXPONENT)
                    .min(LARGEST_EXPONENT)
                    .mul(1f / (1 << SQUARINGS));
            FloatVector sum = FloatVector.zero(S);
            for (float coefficient : SERIES) {
                sum = x.fma(sum, FloatVector.broadcast(S, coefficient));
            }
            FLOATS.cast(sum).intoArray(a, p);
        }
        for (int k = 0; k < SQUARINGS; k++) {
            multiply(values, values);
        }
    }

    @Override
    public void subtractLargest(LaneMatrix values) {
        float[] a = values.values();
        for (int first = values.at(), end = values.end(); first < values.at() + values.down(); first += L) {
            FloatVector largest = FloatVector.fromArray(S, a, first);
            for (int p = first; p < end; p += values.down()) {
                largest = FloatVector.fromArray(S, a, p).max(largest);
            }
            for (int p = first; p < end; p += values.down()) {
                FloatVector.fromArray(S, a, p).sub(FLOATS.cast(largest)).intoArray(a, p);
            }
        }
    }

    @Override
    public void normalise(LaneMatrix values) {
        float[] a = values.values();
        for (int first = values.at(), end = values.end(); first < values.at() + values.down(); first += L) {
            FloatVector sum = FloatVector.zero(S);
            for (int p = first; p < end; p += values.down()) {
                sum = FloatVector.fromArray(S, a, p).add(sum);
            }
            for (int p = first; p < end; p += values.down()) {
                FloatVector.fromArray(S, a, p).div(FLOATS.cast(sum)).intoArray(a, p);
            }
        }
    }

    @Override
    public void adam(Weights weights, float step, float keep, float pull, float averaging) {
        float[] values = weights.values().values(),
                gradients = weights.gradients().values();
        float[] means = weights.means().values(), squares = weights.squares().values();
        float[] averages = weights.averages().values();
        for (int p = weights.values().at(), end = weights.values().end(); p < end; p += L) {
            FloatVector gradient = FloatVector.fromArray(S, gradients, p);
            FloatVector mean = FloatVector.fromArray(S, means, p);
            FloatVector square = FloatVector.fromArray(S, squares, p);
            FloatVector average = FloatVector.fromArray(S, averages, p);
            mean = gradient.sub(mean).mul(MEAN_SHARE).add(mean).add(FLUSH).sub(FLUSH);
            square = gradient.mul(gradient)
                    .add(LEAST_SQUARE)
                    .sub(square)
                    .mul(SQUARE_SHARE)
                    .add(square);
            FloatVector value = FloatVector.fromArray(S, values, p)
                    .mul(keep)
                    .sub(mean.mul(step).div(square.sqrt()));
            value = value.sub(value.blend(-pull, value.lt(-pull)).blend(pull, value.compare(VectorOperators.GT, pull)));
            mean.intoArray(means, p);
            square.intoArray(squares, p);
            value.intoArray(values, p);
            value.sub(average).mul(averaging).add(average).add(FLUSH).sub(FLUSH).intoArray(averages, p);
        }
        weights.gradients().fill(0);
    }
}
