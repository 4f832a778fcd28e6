package io.zonal.core.simd.lanes;

import static io.zonal.core.simd.lanes.Layout.ALIGNED;
import static io.zonal.core.simd.lanes.Layout.ALIGNED_DOUBLE;
import static io.zonal.core.simd.lanes.Layout.STRIDE;
import static io.zonal.core.simd.lanes.Layout.TILE;
import static io.zonal.core.simd.lanes.VectorDoubleTiles.D;
import static io.zonal.core.simd.lanes.VectorDoubleTiles.DL;
import static io.zonal.core.simd.lanes.VectorDoubleTiles.DOUBLES;
import static io.zonal.core.simd.lanes.VectorTiles.FLOATS;
import static io.zonal.core.simd.lanes.VectorTiles.L;
import static io.zonal.core.simd.lanes.VectorTiles.S;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;

/** The loops on the Vector API. */
final class VectorPrimitives implements Primitives {

    /** For each power of two below the vector length, whether a lane's number has that bit. */
    private static final boolean[] HAS_BIT = new boolean[L * L];

    static {
        for (int k = 0; k < HAS_BIT.length; k++) {
            HAS_BIT[k] = (k % L & k / L) != 0;
        }
    }

    private float[] lanes = new float[L];
    private double[] doubleLanes = new double[DL];
    private double[] doubleStrip = {};

    static int bits() {
        return S.vectorBitSize();
    }

    @Override
    public int stripIndex(int row, int column) {
        return ALIGNED + (row / L * TILE + column) * L + row % L;
    }

    @Override
    public void combine(float[] panel, int columns, float[] coefficients, int at, float[] strip, int rows) {
        for (int r = 0; r < rows; r += 2 * L) {
            VectorTiles.combine(panel, columns, coefficients, at, strip, r);
        }
    }

    @Override
    public void dots(float[] strip, float[] panel, int columns, float[] sums, int rows) {
        int vectors = (columns * TILE + TILE + L - 1) / L * L;
        if (lanes.length < ALIGNED + vectors * L) {
            lanes = Layout.column(2 * vectors * L);
        }
        for (int j = 0; j < columns; j += 2) {
            VectorTiles.dots(strip, panel, j, lanes, rows);
        }
        for (int bit = 1; bit < L; bit *= 2) {
            mergePairs(lanes, vectors / bit, bit);
        }
        System.arraycopy(lanes, ALIGNED, sums, 0, columns * TILE);
    }

    /**
     * Halves some vectors, by adding the lanes that differ in one bit. That bit then tells which vector of a pair a lane came
     * from, so after all bits, each sum stands at the position of its vector.
     */
    private static void mergePairs(float[] lanes, int vectors, int bit) {
        VectorMask<Float> fromSecond = VectorMask.fromArray(S, HAS_BIT, bit * L);
        for (int at = ALIGNED, out = ALIGNED; at < ALIGNED + vectors * L; at += 2 * L, out += L) {
            FloatVector first = FloatVector.fromArray(S, lanes, at).add(FloatVector.fromArray(S, lanes, at + bit));
            FloatVector second =
                    FloatVector.fromArray(S, lanes, at + L).add(FloatVector.fromArray(S, lanes, at + L - bit));
            first.blend(second, fromSecond).intoArray(lanes, out);
        }
    }

    @Override
    public void scale(float[] factors, float[] panel, int first, float[] strip, int rows) {
        int at = first * STRIDE;
        for (int r = ALIGNED, out = ALIGNED; r < ALIGNED + rows; r += L, out += TILE * L) {
            FloatVector factor = FloatVector.fromArray(S, factors, r);
            FloatVector.fromArray(S, panel, at + r).mul(factor).intoArray(strip, out);
            FloatVector.fromArray(S, panel, at + r + STRIDE).mul(factor).intoArray(strip, out + L);
            FloatVector.fromArray(S, panel, at + r + 2 * STRIDE).mul(factor).intoArray(strip, out + 2 * L);
            FloatVector.fromArray(S, panel, at + r + 3 * STRIDE).mul(factor).intoArray(strip, out + 3 * L);
            FloatVector.fromArray(S, panel, at + r + 4 * STRIDE).mul(factor).intoArray(strip, out + 4 * L);
            FloatVector.fromArray(S, panel, at + r + 5 * STRIDE).mul(factor).intoArray(strip, out + 5 * L);
        }
    }

    @Override
    public void addForm(float[] panel, int columns, float[] coefficients, int at, float[] out, int rows) {
        for (int r = 0; r < rows; r += 2 * L) {
            VectorTiles.form(panel, columns, coefficients, at, out, r);
        }
    }

    @Override
    public void addRowSums(float[] strip, float[] out, int rows) {
        for (int r = ALIGNED, at = ALIGNED; r < ALIGNED + rows; r += L, at += TILE * L) {
            FloatVector sum = FloatVector.fromArray(S, out, r);
            for (int c = 0; c < TILE; c++) {
                sum = sum.add(FloatVector.fromArray(S, strip, at + c * L));
            }
            sum.intoArray(out, r);
        }
    }

    @Override
    public void multiply(float[] factors, float[] panel, int column, float[] out, int rows) {
        int at = column * STRIDE;
        for (int r = ALIGNED; r < ALIGNED + rows; r += L) {
            FloatVector.fromArray(S, factors, r)
                    .mul(FloatVector.fromArray(S, panel, at + r))
                    .intoArray(out, r);
        }
    }

    @Override
    public void addProduct(float[] factors, float[] panel, int column, float[] out, int rows) {
        int at = column * STRIDE;
        for (int r = ALIGNED; r < ALIGNED + rows; r += L) {
            FloatVector.fromArray(S, factors, r)
                    .fma(FloatVector.fromArray(S, panel, at + r), FloatVector.fromArray(S, out, r))
                    .intoArray(out, r);
        }
    }

    @Override
    public void addScaled(float factor, float[] panel, int column, float[] out, int rows) {
        int at = column * STRIDE;
        FloatVector k = FloatVector.broadcast(S, factor);
        for (int r = ALIGNED; r < ALIGNED + rows; r += L) {
            FloatVector.fromArray(S, panel, at + r)
                    .fma(k, FloatVector.fromArray(S, out, r))
                    .intoArray(out, r);
        }
    }

    @Override
    public float dot(float[] factors, float[] panel, int column, int rows) {
        int at = column * STRIDE;
        FloatVector a = FloatVector.zero(S), b = a;
        for (int r = ALIGNED; r < ALIGNED + rows; r += 2 * L) {
            a = FloatVector.fromArray(S, factors, r).fma(FloatVector.fromArray(S, panel, at + r), a);
            b = FloatVector.fromArray(S, factors, r + L).fma(FloatVector.fromArray(S, panel, at + r + L), b);
        }
        FLOATS.cast(a).add(b).intoArray(lanes, 0);
        return Lanes.sum(lanes, L);
    }

    @Override
    public void series(float[] t, float[] coefficients, float[] recurrence, float[] out, int rows) {
        for (int row = ALIGNED; row < ALIGNED + rows; row += 2 * L) {
            FloatVector a = FloatVector.fromArray(S, t, row);
            FloatVector b = FloatVector.fromArray(S, t, row + L);
            FloatVector newerA = FloatVector.broadcast(S, coefficients[coefficients.length - 1]), newerB = newerA;
            FloatVector olderA = FloatVector.zero(S), olderB = olderA;
            for (int k = coefficients.length - 2; k >= 0; k--) {
                FloatVector step = FloatVector.broadcast(S, recurrence[k]);
                FloatVector term = FloatVector.broadcast(S, coefficients[k]);
                FloatVector nextA = a.fma(newerA, step.fma(olderA, term));
                FloatVector nextB = b.fma(newerB, step.fma(olderB, term));
                olderA = newerA;
                olderB = newerB;
                newerA = nextA;
                newerB = nextB;
            }
            FLOATS.cast(newerA).intoArray(out, row);
            FLOATS.cast(newerB).intoArray(out, row + L);
        }
    }

    @Override
    public void turn(float[] team, float[] keep, float[] push, float[] panel, int row, int next, float[] cosines) {
        for (int k = ALIGNED; k < ALIGNED + Layout.TEAM; k += 2 * L) {
            FloatVector keepA = FloatVector.fromArray(S, keep, k), keepB = FloatVector.fromArray(S, keep, k + L);
            FloatVector pushA = FloatVector.fromArray(S, push, k), pushB = FloatVector.fromArray(S, push, k + L);
            FloatVector sumA = FloatVector.zero(S), sumB = sumA;
            for (int at = k, column = ALIGNED; at < team.length; at += Layout.TEAM, column += STRIDE) {
                FloatVector along = FloatVector.broadcast(S, panel[column + row]);
                FloatVector following = FloatVector.broadcast(S, panel[column + next]);
                FloatVector a = FloatVector.fromArray(S, team, at).fma(keepA, pushA.mul(along));
                FloatVector b = FloatVector.fromArray(S, team, at + L).fma(keepB, pushB.mul(along));
                a.intoArray(team, at);
                b.intoArray(team, at + L);
                sumA = a.fma(following, sumA);
                sumB = b.fma(following, sumB);
            }
            FLOATS.cast(sumA).intoArray(cosines, k);
            FLOATS.cast(sumB).intoArray(cosines, k + L);
        }
    }

    @Override
    public void hinge(
            float[] panel,
            int columns,
            float[] coefficients,
            int at,
            float[] squares,
            float[] cubes,
            int column,
            int rows) {
        for (int row = ALIGNED, out = Layout.at(0, column); row < ALIGNED + rows; row += 2 * L, out += 2 * L) {
            FloatVector a = FloatVector.zero(S), b = a;
            for (int j = 0; j < columns; j++) {
                FloatVector k = FloatVector.broadcast(S, coefficients[at + j]);
                a = FloatVector.fromArray(S, panel, j * STRIDE + row).fma(k, a);
                b = FloatVector.fromArray(S, panel, j * STRIDE + row + L).fma(k, b);
            }
            FloatVector half = FloatVector.broadcast(S, 0.5f);
            a = FLOATS.cast(a).abs().add(a).mul(half);
            b = FLOATS.cast(b).abs().add(b).mul(half);
            FloatVector squareA = a.mul(a), squareB = b.mul(b);
            squareA.intoArray(squares, out);
            squareB.intoArray(squares, out + L);
            squareA.mul(a).intoArray(cubes, out);
            squareB.mul(b).intoArray(cubes, out + L);
        }
    }

    @Override
    public void addGram(
            double[] rows, int[] starts, double[] weights, int from, int to, int width, double[] sums, int at) {
        int stride = Layout.doubleStride(width);
        for (int i = 0; i < width; i += Layout.BAND) {
            for (int j = 0; j < Math.min(i + Layout.BAND, width); j += 2 * DL) {
                VectorDoubleTiles.products(
                        rows, rows, starts, weights, from, to, i, j, sums, at + i * stride + j, stride);
            }
        }
    }

    @Override
    public void addPanelGram(double[] panel, int width, double[] factors, double[] sums, int rows) {
        if (doubleLanes.length < ALIGNED_DOUBLE + TILE * (width + 1) * DL) {
            doubleLanes = new double[ALIGNED_DOUBLE + TILE * (width + 1) * DL];
            doubleStrip = new double[ALIGNED_DOUBLE + TILE * Layout.ROWS];
        }
        for (int end = Layout.firstStripEnd(width); end <= width; end += TILE) {
            int first = Math.max(0, end - TILE);
            VectorDoubleTiles.scale(factors, panel, first, doubleStrip, rows);
            for (int j = 0; j < end; j += 2) {
                VectorDoubleTiles.dots(doubleStrip, panel, j, doubleLanes, rows);
            }
            for (int i = first; i < end; i++) {
                addLanes(i - first, i + 1, sums, i * Layout.doubleStride(width));
            }
        }
    }

    private void addLanes(int column, int count, double[] sums, int at) {
        for (int j = 0; j < count; j++) {
            sums[at + j] += Lanes.sum(doubleLanes, ALIGNED_DOUBLE + (j * TILE + column) * DL, DL);
        }
    }

    @Override
    public void addBand(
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
            int stride) {
        for (int j = firstColumn; j < endColumn; j += 2 * DL) {
            VectorDoubleTiles.products(
                    left, right, starts, weights, from, to, band, j, sums, band * stride + j, stride);
        }
    }

    @Override
    public double dot(double[] a, int atA, double[] b, int atB, int count) {
        DoubleVector s0 = DoubleVector.zero(D), s1 = s0;
        int whole = count - count % (2 * DL);
        for (int i = 0; i < whole; i += 2 * DL) {
            s0 = DoubleVector.fromArray(D, a, atA + i).fma(DoubleVector.fromArray(D, b, atB + i), s0);
            s1 = DoubleVector.fromArray(D, a, atA + i + DL).fma(DoubleVector.fromArray(D, b, atB + i + DL), s1);
        }
        DOUBLES.cast(s0).add(DOUBLES.cast(s1)).intoArray(doubleLanes, 0);
        double sum = Lanes.sum(doubleLanes, 0, DL);
        for (int i = whole; i < count; i++) {
            sum += a[atA + i] * b[atB + i];
        }
        return sum;
    }

    @Override
    public void addScaled(double[] sum, int atSum, double factor, double[] term, int atTerm, int count) {
        DoubleVector k = DoubleVector.broadcast(D, factor);
        int whole = D.loopBound(count);
        for (int i = 0; i < whole; i += DL) {
            DoubleVector.fromArray(D, term, atTerm + i)
                    .fma(k, DoubleVector.fromArray(D, sum, atSum + i))
                    .intoArray(sum, atSum + i);
        }
        for (int i = whole; i < count; i++) {
            sum[atSum + i] = Math.fma(factor, term[atTerm + i], sum[atSum + i]);
        }
    }
}
