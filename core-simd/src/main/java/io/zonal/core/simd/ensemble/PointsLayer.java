package io.zonal.core.simd.ensemble;

import io.zonal.api.Matrix;
import io.zonal.api.core.Architecture;
import io.zonal.api.core.Ensemble;
import io.zonal.core.simd.ensemble.Parameters.Domain;
import io.zonal.core.simd.lanes.LaneMatrix;
import io.zonal.core.simd.lanes.LanePrimitives;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The points of each slot in each index, as they follow from the weights of an {@link Architecture}. A step computes them once. */
final class PointsLayer {
    /** Both have a spare last row, which a share of 0 reaches. */
    final LaneMatrix points;

    final LaneMatrix gradients;

    private final LanePrimitives loops;
    private final List<ColumnTerms> columns;
    private final LaneMatrix start;
    private final LaneMatrix slopes;
    private final LaneMatrix slopeGradients;

    private final float[] plain;
    private final float[] penalties;
    private final LaneMatrix axes;
    private final LaneMatrix gainedAxes;
    private final LaneMatrix alongAxes;

    private final Parameters slopeWeights;
    private final Parameters bends;
    private final Parameters levels;

    PointsLayer(
            Architecture architecture, List<ColumnTerms> columns, List<Ensemble.Start> starts, LanePrimitives loops) {
        Architecture.Rates rates = architecture.rates();
        Architecture.Shrinkage shrinkage = architecture.shrinkage();
        Architecture.Preconditioner mixing = architecture.slopes();
        int slots = starts.get(0).network().points().rows();
        int indices = starts.get(0).network().points().columns();
        int lanes = loops.lanes();
        this.loops = loops;
        this.columns = columns;
        this.points = LaneMatrix.zeros(slots + 1, indices, lanes);
        this.gradients = LaneMatrix.zeros(slots + 1, indices, lanes);
        this.start = LaneMatrix.zeros(slots, indices, lanes);
        this.slopes = LaneMatrix.zeros(columns.size(), indices, lanes);
        this.slopeGradients = LaneMatrix.zeros(columns.size(), indices, lanes);
        this.plain = filled(mixing.plain());
        this.penalties = filled(shrinkage.ridge());
        this.axes = LaneMatrix.plain(mixing.axes());
        this.gainedAxes = LaneMatrix.plain(
                Matrix.of(columns.size(), axes.rows(), (j, k) -> mixing.axes().get(k, j) * mixing.gains()[k]));
        this.alongAxes = LaneMatrix.zeros(axes.rows(), indices, lanes);
        this.slopeWeights =
                new Parameters(columns.size(), indices, rates.slopes(), shrinkage.decay(), shrinkage.lasso(), loops);
        this.bends = new Parameters(
                columns.stream().mapToInt(column -> column.bends().columns()).sum(),
                indices,
                rates.bends(),
                shrinkage.decay(),
                0,
                loops);
        this.levels = new Parameters(
                columns.stream().mapToInt(column -> column.levels().length).sum(),
                indices,
                rates.levels(),
                shrinkage.decay(),
                shrinkage.lasso(),
                loops);
        for (int lane = 0; lane < starts.size(); lane++) {
            start.setLane(lane, starts.get(lane).network().points());
            slopeWeights.start(lane, starts.get(lane).slopes());
            if (starts.get(lane).bends().rows() > 0) {
                bends.start(lane, starts.get(lane).bends());
            }
        }
        if (architecture.rising() > 0) {
            List<Boolean> isMonotone = architecture.columns().stream()
                    .flatMap(column -> Collections.nCopies(column.bends().columns(), column.isMonotone()).stream())
                    .toList();
            bends.restrict((term, a) ->
                    !isMonotone.get(term) ? Domain.ANY : a < architecture.rising() ? Domain.NOT_NEGATIVE : Domain.ZERO);
        }
    }

    private float[] filled(double value) {
        float[] forEachColumn = new float[columns.size()];
        Arrays.fill(forEachColumn, (float) value);
        return forEachColumn;
    }

    List<Parameters> parameters() {
        return List.of(slopeWeights, bends, levels);
    }

    /** Sets the points, from the weights or from their running averages. */
    void forward(boolean averaged) {
        System.arraycopy(start.values(), 0, points.values(), 0, start.end());
        slopes.fill(0);
        addMixed(slopeWeights.values(averaged), slopes);
        for (int j = 0; j < columns.size(); j++) {
            ColumnTerms column = columns.get(j);
            LaneMatrix atKnots = column.atKnots(points);
            loops.addCombination(column.line(), slopes.rows(j, 1), atKnots);
            if (bends.isLearned()) {
                loops.addCombination(column.bends(), column.ofBends(bends.values(averaged)), atKnots);
            }
            loops.addScaledRows(column.levels(), column.ofLevels(levels.values(averaged)), column.atLevels(points));
        }
    }

    /** Passes the gradients of the points on to the weights, with those of the penalty, and clears them. */
    void backward() {
        slopeGradients.fill(0);
        loops.addScaledRows(penalties, slopes, slopeGradients);
        for (int j = 0; j < columns.size(); j++) {
            ColumnTerms column = columns.get(j);
            LaneMatrix atKnots = column.atKnots(gradients);
            loops.addCombination(column.line().transpose(), atKnots, slopeGradients.rows(j, 1));
            if (bends.isLearned()) {
                loops.addCombination(column.bends().transpose(), atKnots, column.ofBends(bends.gradients));
            }
            LaneMatrix ofLevels = column.ofLevels(levels.gradients);
            loops.addScaledRows(column.levels(), column.atLevels(gradients), ofLevels);
            loops.addScaledRows(column.penalties(), column.ofLevels(levels.values(false)), ofLevels);
        }
        addMixed(slopeGradients, slopeWeights.gradients);
        gradients.fill(0);
    }

    /** The preconditioner is symmetric, so it serves both ways. */
    private void addMixed(LaneMatrix terms, LaneMatrix sums) {
        loops.addScaledRows(plain, terms, sums);
        alongAxes.fill(0);
        loops.addCombination(axes, terms, alongAxes);
        loops.addCombination(gainedAxes, alongAxes, sums);
    }

    Matrix points(int lane) {
        return points.rows(0, start.rows()).lane(lane);
    }
}
