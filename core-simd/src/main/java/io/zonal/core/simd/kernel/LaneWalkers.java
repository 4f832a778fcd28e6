package io.zonal.core.simd.kernel;

import static io.zonal.core.simd.lanes.Layout.ALIGNED;
import static io.zonal.core.simd.lanes.Layout.TEAM;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Walkers;
import io.zonal.api.data.Block;
import io.zonal.core.simd.lanes.Layout;
import io.zonal.core.simd.lanes.Primitives;
import io.zonal.toolkit.polynomials.Gegenbauer;
import io.zonal.toolkit.polynomials.Polynomial;
import java.util.Arrays;
import java.util.List;

/** {@link Walkers} in teams that fill the vector lanes. Spare lanes repeat earlier walkers. */
public final class LaneWalkers implements Walkers {
    private final Primitives loops;
    private final int count;
    private final int dimension;
    private final float[][] teams;
    private final float[][] signs;
    private final RowPolynomial objective;
    private final RowPolynomial slope;
    private final List<GegenbauerSeries> penaltyFactors;
    private final float[] cosines = Layout.column(TEAM);
    private final float[] values = Layout.column(TEAM);
    private final float[] penalty = Layout.column(TEAM);
    private final float[] keep = Layout.column(TEAM);
    private final float[] push = Layout.column(TEAM);

    /** Places the walkers. */
    public LaneWalkers(Primitives loops, Objective goal, Matrix starts, double[] startSigns) {
        this.loops = loops;
        this.count = starts.rows();
        this.dimension = starts.columns();
        this.teams = new float[(count + TEAM - 1) / TEAM][ALIGNED + dimension * TEAM];
        this.signs = new float[teams.length][ALIGNED + TEAM];
        for (int lane = 0; lane < teams.length * TEAM; lane++) {
            signs[lane / TEAM][ALIGNED + lane % TEAM] = (float) startSigns[lane % count];
            place(lane, starts.row(lane % count));
        }
        Gegenbauer sphere = new Gegenbauer(dimension);
        List<Polynomial> columns =
                goal.degrees().stream().map(sphere::polynomial).toList();
        this.objective = new RowPolynomial(sphere, columns);
        this.slope = new RowPolynomial(
                sphere, columns.stream().map(Polynomial::derivative).toList());
        this.penaltyFactors = goal.squaredLoss()
                ? List.of(
                        new GegenbauerSeries(sphere, columns.get(0)),
                        new GegenbauerSeries(sphere, columns.get(0).derivative()))
                : List.of();
    }

    @Override
    public double climb(Block rows, int from, int to, double step, double[] gains) {
        PanelBlock block = PanelBlock.of(rows);
        double squares = 0;
        for (int team = 0; team < teams.length; team++) {
            look(teams[team], block, from);
            for (int row = from; row < to; row++) {
                slope.evaluate(loops, block.factors(), row, gains, cosines, values);
                penalise((float) block.weight(row));
                squares += aim(signs[team], (float) step);
                loops.turn(teams[team], keep, push, block.panel(), row, row + 1, cosines);
            }
        }
        // Steps keep the length only up to rounding.
        for (float[] team : teams) {
            normalise(team);
        }
        return squares / ((double) teams.length * TEAM * (to - from));
    }

    private void normalise(float[] team) {
        Arrays.fill(keep, 0);
        for (int at = 0; at < dimension * TEAM; at++) {
            keep[ALIGNED + at % TEAM] += team[ALIGNED + at] * team[ALIGNED + at];
        }
        for (int k = ALIGNED; k < ALIGNED + TEAM; k++) {
            keep[k] = 1 / (float) Math.sqrt(keep[k]);
        }
        for (int at = 0; at < dimension * TEAM; at++) {
            team[ALIGNED + at] *= keep[ALIGNED + at % TEAM];
        }
    }

    /** The squared loss takes {@code Q Q'} off the slope. */
    private void penalise(float weight) {
        if (!penaltyFactors.isEmpty()) {
            Arrays.fill(penalty, weight);
            for (GegenbauerSeries factor : penaltyFactors) {
                factor.evaluate(loops, cosines, push, TEAM);
                loops.multiply(push, penalty, 0, penalty, TEAM);
            }
        }
    }

    /** Writes {@code w + c (z - t w)}, whose squared length is {@code 1 + c^2 (1 - t^2)}, as {@code keep w + push z}. */
    private float aim(float[] sign, float step) {
        for (int k = ALIGNED; k < ALIGNED + TEAM; k++) {
            float t = cosines[k];
            float derivative = sign[k] * values[k] - penalty[k];
            values[k] = derivative * derivative * Math.abs(1 - t * t);
            float shrink = 1 / (float) Math.sqrt(1 + step * step * values[k]);
            push[k] = step * derivative * shrink;
            keep[k] = shrink - push[k] * t;
        }
        return loops.dot(values, Workspace.ONES, 0, TEAM);
    }

    @Override
    public void score(Block rows, int from, int to, double[] sums, double[] squares) {
        PanelBlock block = PanelBlock.of(rows);
        double[] ones = new double[block.labelCount()];
        Arrays.fill(ones, 1);
        for (int team = 0; team < teams.length; team++) {
            for (int row = from; row < to; row++) {
                look(teams[team], block, row);
                objective.evaluate(loops, block.factors(), row, ones, cosines, values);
                for (int k = 0; k < Math.min(TEAM, count - team * TEAM); k++) {
                    float value = values[ALIGNED + k];
                    sums[team * TEAM + k] += signs[team][ALIGNED + k] * value;
                    squares[team * TEAM + k] += value * value;
                }
            }
        }
    }

    /** Finds the cosines with a row, without moving. */
    private void look(float[] team, PanelBlock block, int row) {
        Arrays.fill(keep, 1);
        Arrays.fill(push, 0);
        loops.turn(team, keep, push, block.panel(), row, row, cosines);
    }

    @Override
    public double[] position(int walker) {
        double[] position = new double[dimension];
        Arrays.setAll(position, j -> teams[walker / TEAM][ALIGNED + j * TEAM + walker % TEAM]);
        return Vectors.unit(position);
    }

    private void place(int lane, double[] position) {
        for (int j = 0; j < dimension; j++) {
            teams[lane / TEAM][ALIGNED + j * TEAM + lane % TEAM] = (float) position[j];
        }
    }
}
