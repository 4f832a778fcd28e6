package io.zonal.core.simd.ensemble;

import io.zonal.api.Matrix;
import io.zonal.api.core.Architecture;
import io.zonal.core.simd.lanes.LaneMatrix;
import java.util.ArrayList;
import java.util.List;

/**
 * An {@link Architecture.Column} in floats, and where its slots and weights begin.
 *
 * @param line a row for each knot
 * @param penalties for each level, the gradient of the penalty over its weight
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record ColumnTerms(
        LaneMatrix line,
        LaneMatrix bends,
        float[] levels,
        float[] penalties,
        int firstSlot,
        int firstBend,
        int firstLevel) {
    static List<ColumnTerms> of(Architecture architecture) {
        List<ColumnTerms> all = new ArrayList<>();
        int slot = 0;
        int bend = 0;
        int level = 0;
        for (Architecture.Column column : architecture.columns()) {
            double[] scales = column.levels();
            float[] levels = new float[scales.length];
            float[] penalties = new float[scales.length];
            for (int k = 0; k < scales.length; k++) {
                levels[k] = (float) scales[k];
                penalties[k] = (float) (architecture.shrinkage().ridge() * scales[k] * scales[k]);
            }
            all.add(new ColumnTerms(
                    LaneMatrix.plain(Matrix.ofRows(column.line()).transpose()),
                    LaneMatrix.plain(column.bends()),
                    levels,
                    penalties,
                    slot,
                    bend,
                    level));
            slot += column.line().length + scales.length;
            bend += column.bends().columns();
            level += scales.length;
        }
        return all;
    }

    int knots() {
        return line.rows();
    }

    /** Returns its rows of a matrix that has one for each slot. */
    LaneMatrix atKnots(LaneMatrix bySlot) {
        return bySlot.rows(firstSlot, knots());
    }

    LaneMatrix atLevels(LaneMatrix bySlot) {
        return bySlot.rows(firstSlot + knots(), levels.length);
    }

    /** Returns its rows of a matrix that has one for each bend. */
    LaneMatrix ofBends(LaneMatrix byBend) {
        return byBend.rows(firstBend, bends.columns());
    }

    /** Returns its rows of a matrix that has one for each level. */
    LaneMatrix ofLevels(LaneMatrix byLevel) {
        return byLevel.rows(firstLevel, levels.length);
    }
}
