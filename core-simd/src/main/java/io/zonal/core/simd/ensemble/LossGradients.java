package io.zonal.core.simd.ensemble;

import io.zonal.api.core.Architecture;
import io.zonal.api.core.Ensemble;
import io.zonal.api.core.Examples;
import io.zonal.core.simd.lanes.LaneMatrix;
import io.zonal.core.simd.lanes.LanePrimitives;
import java.util.List;

/**
 * Replaces the outputs of a batch by the gradients of its loss in them.
 */
final class LossGradients {
    private final List<Architecture.Head> heads;
    private final int firstMember;
    private final int members;
    private final int lanes;
    private final LanePrimitives loops;
    private final float[] weights = new float[Ensemble.MEMBERS];
    private final float[] labels = new float[Ensemble.MEMBERS];

    /** Takes the member of lane 0, and how many lanes are in use. */
    LossGradients(List<Architecture.Head> heads, int firstMember, int members, LanePrimitives loops) {
        this.heads = heads;
        this.firstMember = firstMember;
        this.members = members;
        this.lanes = loops.lanes();
        this.loops = loops;
    }

    /** Takes the batch that begins at some place in a minibatch. */
    void replace(LaneMatrix outputs, Examples examples, int[] rows, int from) {
        int first = 0;
        for (Architecture.Head head : heads) {
            LaneMatrix own = outputs.rows(first, head.outputs());
            for (int i = 0; i < Ensemble.BATCH; i++) {
                addOffset(own, i, (float) examples.offset(rows[from + i]));
            }
            exponentiate(head, own);
            for (int i = 0; i < Ensemble.BATCH; i++) {
                replace(head, own, first, examples, rows[from + i], i, 1f / rows.length);
            }
            first += head.outputs();
        }
    }

    private void addOffset(LaneMatrix outputs, int column, float offset) {
        for (int lane = 0, at = outputs.index(0, column); lane < members && offset != 0; lane++) {
            outputs.values()[at + lane] += offset;
        }
    }

    /** That gives the means, but for a lone log odds. */
    private void exponentiate(Architecture.Head head, LaneMatrix outputs) {
        if (head.outputs() > 1) {
            loops.subtractLargest(outputs);
            loops.exponentiate(outputs);
            loops.normalise(outputs);
        } else if (head.scale() != Architecture.Scale.IDENTITY) {
            loops.exponentiate(outputs);
        }
    }

    private void replace(
            Architecture.Head head,
            LaneMatrix outputs,
            int first,
            Examples examples,
            int row,
            int column,
            float share) {
        examples.weights(row, weights);
        for (int c = 0; c < head.outputs(); c++) {
            examples.labels(row, first + c, labels);
            replace(head, outputs.values(), outputs.index(c, column), share);
        }
    }

    private void replace(Architecture.Head head, float[] values, int at, float share) {
        boolean areOdds = head.scale() == Architecture.Scale.LOGIT && head.outputs() == 1;
        float power = (float) head.power();
        for (int lane = 0; lane < members; lane++) {
            float mean = areOdds ? values[at + lane] / (1 + values[at + lane]) : values[at + lane];
            float error = share * weights[firstMember + lane] * (mean - labels[firstMember + lane]);
            values[at + lane] = power == 1 ? error : error / (power == 2 ? mean : (float) Math.sqrt(mean));
        }
        for (int lane = members; lane < lanes; lane++) {
            values[at + lane] = 0;
        }
    }
}
