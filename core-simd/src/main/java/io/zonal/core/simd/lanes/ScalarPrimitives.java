package io.zonal.core.simd.lanes;

import static io.zonal.core.simd.lanes.Layout.ALIGNED;
import static io.zonal.core.simd.lanes.Layout.STRIDE;
import static io.zonal.core.simd.lanes.Layout.TILE;

import java.util.Arrays;

/** The scalar twins: the specification of the vector loops, and the fallback. */
final class ScalarPrimitives implements Primitives {
    @Override
    public int stripIndex(int row, int column) {
        return ALIGNED + row * TILE + column;
    }

    @Override
    public void combine(float[] panel, int columns, float[] coefficients, int at, float[] strip, int rows) {
        for (int r = ALIGNED; r < ALIGNED + rows; r++) {
            tile(panel, r, STRIDE, coefficients, at, columns, strip, stripIndex(r - ALIGNED, 0));
        }
    }

    @Override
    public void dots(float[] strip, float[] panel, int columns, float[] sums, int rows) {
        for (int j = 0; j < columns; j++) {
            tile(panel, Layout.at(0, j), 1, strip, ALIGNED, rows, sums, j * TILE);
        }
    }

    /** Sets {@code out[outAt + c] = sum_{k < count} x[xAt + k step] wide[wideAt + TILE k + c]}. */
    private static void tile(
            float[] x, int xAt, int step, float[] wide, int wideAt, int count, float[] out, int outAt) {
        float s0 = 0, s1 = 0, s2 = 0, s3 = 0, s4 = 0, s5 = 0;
        for (int k = 0; k < count; k++) {
            float value = x[xAt + k * step];
            int at = wideAt + k * TILE;
            s0 += value * wide[at];
            s1 += value * wide[at + 1];
            s2 += value * wide[at + 2];
            s3 += value * wide[at + 3];
            s4 += value * wide[at + 4];
            s5 += value * wide[at + 5];
        }
        out[outAt] = s0;
        out[outAt + 1] = s1;
        out[outAt + 2] = s2;
        out[outAt + 3] = s3;
        out[outAt + 4] = s4;
        out[outAt + 5] = s5;
    }

    @Override
    public void scale(float[] factors, float[] panel, int first, float[] strip, int rows) {
        for (int r = ALIGNED; r < ALIGNED + rows; r++) {
            for (int c = 0; c < TILE; c++) {
                strip[stripIndex(r - ALIGNED, c)] = factors[r] * panel[(first + c) * STRIDE + r];
            }
        }
    }

    @Override
    public void addForm(float[] panel, int columns, float[] coefficients, int at, float[] out, int rows) {
        float[] sums = new float[TILE];
        int first = Math.max(0, columns - TILE);
        for (int r = ALIGNED; r < ALIGNED + rows; r++) {
            tile(panel, r, STRIDE, coefficients, at, columns, sums, 0);
            for (int c = 0; c < TILE; c++) {
                out[r] += sums[c] * panel[(first + c) * STRIDE + r];
            }
        }
    }

    @Override
    public void addRowSums(float[] strip, float[] out, int rows) {
        for (int r = ALIGNED; r < ALIGNED + rows; r++) {
            for (int c = 0; c < TILE; c++) {
                out[r] += strip[stripIndex(r - ALIGNED, c)];
            }
        }
    }

    @Override
    public void multiply(float[] factors, float[] panel, int column, float[] out, int rows) {
        for (int r = ALIGNED; r < ALIGNED + rows; r++) {
            out[r] = factors[r] * panel[column * STRIDE + r];
        }
    }

    @Override
    public void addProduct(float[] factors, float[] panel, int column, float[] out, int rows) {
        for (int r = ALIGNED; r < ALIGNED + rows; r++) {
            out[r] += factors[r] * panel[column * STRIDE + r];
        }
    }

    @Override
    public void addScaled(float factor, float[] panel, int column, float[] out, int rows) {
        for (int r = ALIGNED; r < ALIGNED + rows; r++) {
            out[r] += factor * panel[column * STRIDE + r];
        }
    }

    @Override
    public float dot(float[] factors, float[] panel, int column, int rows) {
        float sum = 0;
        for (int r = ALIGNED; r < ALIGNED + rows; r++) {
            sum += factors[r] * panel[column * STRIDE + r];
        }
        return sum;
    }

    @Override
    public void series(float[] t, float[] coefficients, float[] recurrence, float[] out, int rows) {
        for (int r = ALIGNED; r < ALIGNED + rows; r++) {
            float newer = 0;
            float older = 0;
            for (int k = coefficients.length - 1; k >= 0; k--) {
                float next = t[r] * newer + (recurrence[k] * older + coefficients[k]);
                older = newer;
                newer = next;
            }
            out[r] = newer;
        }
    }

    @Override
    public void turn(float[] team, float[] keep, float[] push, float[] panel, int row, int next, float[] cosines) {
        Arrays.fill(cosines, 0);
        for (int at = 0, column = ALIGNED; at < team.length - ALIGNED; at += Layout.TEAM, column += STRIDE) {
            float along = panel[column + row];
            float following = panel[column + next];
            for (int k = ALIGNED; k < ALIGNED + Layout.TEAM; k++) {
                team[at + k] = keep[k] * team[at + k] + push[k] * along;
                cosines[k] += team[at + k] * following;
            }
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
        for (int r = ALIGNED; r < ALIGNED + rows; r++) {
            float sum = 0;
            for (int j = 0; j < columns; j++) {
                sum += panel[j * STRIDE + r] * coefficients[at + j];
            }
            float height = Math.max(0, sum);
            squares[column * STRIDE + r] = height * height;
            cubes[column * STRIDE + r] = height * height * height;
        }
    }

    @Override
    public void addGram(
            double[] rows, int[] starts, double[] weights, int from, int to, int width, double[] sums, int at) {
        int stride = Layout.doubleStride(width);
        for (int i = 0; i < width; i++) {
            for (int k = from; k < to; k++) {
                double factor = weights[k] * rows[starts[k] + i];
                for (int j = 0; j <= i; j++) {
                    sums[at + i * stride + j] += factor * rows[starts[k] + j];
                }
            }
        }
    }

    @Override
    public void addPanelGram(double[] panel, int width, double[] factors, double[] sums, int rows) {
        for (int i = 0; i < width; i++) {
            for (int j = 0; j <= i; j++) {
                double sum = 0;
                for (int r = Layout.ALIGNED_DOUBLE; r < Layout.ALIGNED_DOUBLE + rows; r++) {
                    sum += factors[r] * panel[i * STRIDE + r] * panel[j * STRIDE + r];
                }
                sums[i * Layout.doubleStride(width) + j] += sum;
            }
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
        for (int i = band; i < band + Layout.BAND; i++) {
            for (int k = from; k < to; k++) {
                addScaled(
                        sums,
                        i * stride + firstColumn,
                        weights[k] * left[starts[k] + i],
                        right,
                        starts[k] + firstColumn,
                        endColumn - firstColumn);
            }
        }
    }

    @Override
    public double dot(double[] a, int atA, double[] b, int atB, int count) {
        double sum = 0;
        for (int i = 0; i < count; i++) {
            sum += a[atA + i] * b[atB + i];
        }
        return sum;
    }

    @Override
    public void addScaled(double[] sum, int atSum, double factor, double[] term, int atTerm, int count) {
        for (int i = 0; i < count; i++) {
            sum[atSum + i] += factor * term[atTerm + i];
        }
    }
}
