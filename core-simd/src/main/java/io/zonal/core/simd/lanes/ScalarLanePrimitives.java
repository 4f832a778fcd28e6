package io.zonal.core.simd.lanes;

import io.zonal.api.core.SlotRows;
import java.util.Arrays;

/** The loops of an ensemble, as they are defined. */
final class ScalarLanePrimitives implements LanePrimitives {
    private static final int LANES = 8;

    @Override
    public int lanes() {
        return LANES;
    }

    @Override
    public void addProduct(LaneMatrix left, LaneMatrix right, LaneMatrix sums) {
        addProduct(left, 1, right, sums);
    }

    @Override
    public void addCombination(LaneMatrix left, LaneMatrix right, LaneMatrix sums) {
        addProduct(left, 0, right, sums);
    }

    private static void addProduct(LaneMatrix left, int perLane, LaneMatrix right, LaneMatrix sums) {
        float[] a = left.values();
        float[] b = right.values();
        for (int i = 0; i < sums.rows(); i++) {
            for (int j = 0; j < sums.columns(); j++) {
                // Four lanes at a time, so that one addition need not wait for another.
                for (int lane = 0; lane < LANES; lane += 4) {
                    float s0 = 0, s1 = 0, s2 = 0, s3 = 0;
                    int p = left.index(i, 0) + perLane * lane;
                    int q = right.index(0, j) + lane;
                    for (int k = 0; k < left.columns(); k++, p += left.across(), q += right.down()) {
                        s0 += a[p] * b[q];
                        s1 += a[p + perLane] * b[q + 1];
                        s2 += a[p + 2 * perLane] * b[q + 2];
                        s3 += a[p + 3 * perLane] * b[q + 3];
                    }
                    int at = sums.index(i, j) + lane;
                    sums.values()[at] += s0;
                    sums.values()[at + 1] += s1;
                    sums.values()[at + 2] += s2;
                    sums.values()[at + 3] += s3;
                }
            }
        }
    }

    @Override
    public void addScaledRows(float[] factors, LaneMatrix terms, LaneMatrix sums) {
        for (int i = 0; i < sums.rows(); i++) {
            for (int j = 0; j < sums.columns(); j++) {
                addScaled(factors[i], terms, terms.index(i, j), sums, sums.index(i, j));
            }
        }
    }

    private static void addScaled(float factor, LaneMatrix terms, int from, LaneMatrix sums, int to) {
        for (int lane = 0; lane < LANES; lane++) {
            sums.values()[to + lane] += factor * terms.values()[from + lane];
        }
    }

    @Override
    public void gather(LaneMatrix points, SlotRows cells, int row, LaneMatrix indices, int column) {
        for (int a = 0; a < points.columns(); a++) {
            int to = indices.index(a, column);
            Arrays.fill(indices.values(), to, to + LANES, 0);
            for (int cell = row * cells.columns(); cell < (row + 1) * cells.columns(); cell++) {
                addScaled(1 - cells.shares()[cell], points, points.index(cells.slots()[cell], a), indices, to);
                addScaled(cells.shares()[cell], points, points.index(cells.slots()[cell] + 1, a), indices, to);
            }
        }
    }

    @Override
    public void scatter(LaneMatrix points, SlotRows cells, int row, LaneMatrix indices, int column) {
        for (int a = 0; a < points.columns(); a++) {
            int from = indices.index(a, column);
            for (int cell = row * cells.columns(); cell < (row + 1) * cells.columns(); cell++) {
                addScaled(1 - cells.shares()[cell], indices, from, points, points.index(cells.slots()[cell], a));
                addScaled(cells.shares()[cell], indices, from, points, points.index(cells.slots()[cell] + 1, a));
            }
        }
    }

    @Override
    public void activate(LaneMatrix values, LaneMatrix slopes) {
        float[] x = values.values();
        for (int p = values.at(), q = slopes.at(); p < values.end(); p++, q++) {
            float gate = x[p] * 0.25f + 0.5f;
            float clipped = gate < 0 ? 0 : gate > 1 ? 1 : gate;
            slopes.values()[q] = gate == clipped ? clipped + x[p] * 0.25f : clipped;
            x[p] *= clipped;
        }
    }

    @Override
    public void saturate(LaneMatrix values, LaneMatrix slopes) {
        float[] x = values.values();
        for (int p = values.at(), q = slopes.at(); p < values.end(); p++, q++) {
            float clipped = x[p] < -2 ? -2 : x[p] > 2 ? 2 : x[p];
            slopes.values()[q] = 1 - Math.abs(clipped) * 0.5f;
            x[p] = clipped * (1 - Math.abs(clipped) * 0.25f);
        }
    }

    @Override
    public void clip(LaneMatrix values, LaneMatrix floors, LaneMatrix ceilings) {
        float[] x = values.values();
        for (int p = values.at(); p < values.end(); p++) {
            x[p] = Math.max(floors.values()[p], Math.min(ceilings.values()[p], x[p]));
        }
    }

    @Override
    public void multiply(LaneMatrix values, LaneMatrix factors) {
        for (int p = values.at(), q = factors.at(); p < values.end(); p++, q++) {
            values.values()[p] *= factors.values()[q];
        }
    }

    @Override
    public void exponentiate(LaneMatrix values) {
        float[] x = values.values();
        for (int p = values.at(); p < values.end(); p++) {
            x[p] = (float) Math.exp(Math.max(-LARGEST_EXPONENT, Math.min(LARGEST_EXPONENT, x[p])));
        }
    }

    @Override
    public void subtractLargest(LaneMatrix values) {
        float[] x = values.values();
        for (int first = values.at(); first < values.at() + values.down(); first++) {
            float largest = x[first];
            for (int p = first; p < values.end(); p += values.down()) {
                largest = Math.max(largest, x[p]);
            }
            for (int p = first; p < values.end(); p += values.down()) {
                x[p] -= largest;
            }
        }
    }

    @Override
    public void normalise(LaneMatrix values) {
        float[] x = values.values();
        for (int first = values.at(); first < values.at() + values.down(); first++) {
            float sum = 0;
            for (int p = first; p < values.end(); p += values.down()) {
                sum += x[p];
            }
            for (int p = first; p < values.end(); p += values.down()) {
                x[p] /= sum;
            }
        }
    }

    @Override
    public void adam(Weights weights, float step, float keep, float pull, float averaging) {
        float[] values = weights.values().values();
        float[] gradients = weights.gradients().values();
        float[] means = weights.means().values();
        float[] squares = weights.squares().values();
        float[] averages = weights.averages().values();
        for (int p = weights.values().at(); p < weights.values().end(); p++) {
            means[p] = means[p] + MEAN_SHARE * (gradients[p] - means[p]) + FLUSH - FLUSH;
            squares[p] += SQUARE_SHARE * (gradients[p] * gradients[p] + LEAST_SQUARE - squares[p]);
            values[p] = keep * values[p] - step * means[p] / (float) Math.sqrt(squares[p]);
            values[p] -= Math.max(-pull, Math.min(pull, values[p]));
            averages[p] = averages[p] + averaging * (values[p] - averages[p]) + FLUSH - FLUSH;
            gradients[p] = 0;
        }
    }
}
