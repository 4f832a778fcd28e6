package io.zonal.core.simd.kernel;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Bumps;
import io.zonal.core.simd.lanes.Layout;
import io.zonal.core.simd.lanes.Primitives;
import java.io.Serializable;
import java.util.Arrays;

/** Evaluates {@link Bumps} on blocks, and sums what a regression on them needs. */
public final class BumpKernels implements Serializable {
    private static final long serialVersionUID = 1;

    private static final int INPUTS = 0;
    private static final int FEATURES = 1;
    private static final int SQUARES = 2;
    private static final int SLOPES = 3;

    /** Indices are clipped here, so that a stray row cannot overflow a float. */
    private static final double FARTHEST = 1e6;

    private final Matrix axes;
    private final Bumps basis;
    private final int rank;
    private final int bumps;

    /** For each bump, the factors of {@code 1, u, |u|^2} in {@code 1 - |u - c|^2 / R^2}. */
    private final float[] heights;

    /** Takes one axis per row. */
    public BumpKernels(Matrix axes, Bumps basis) {
        this.axes = axes;
        this.basis = basis;
        this.rank = axes.rows();
        this.bumps = basis.centres().rows();
        this.heights = new float[bumps * (rank + 2)];
        for (int c = 0; c < bumps; c++) {
            double[] centre = basis.centres().row(c);
            double inverse = 1 / (basis.radius(c) * basis.radius(c));
            int at = c * (rank + 2);
            heights[at] = (float) (1 - Vectors.dot(centre, centre) * inverse);
            for (int a = 0; a < rank; a++) {
                heights[at + 1 + a] = (float) (2 * centre[a] * inverse);
            }
            heights[at + rank + 1] = (float) -inverse;
        }
    }

    /** Adds the lower triangle of the weighted products of the basis and the labels. */
    public void addProducts(PanelBlock block, Workspace space, double[] sums) {
        float[] features = features(block, space);
        new TensorKernels(space, features, basis.size() + block.labelCount(), block.padded())
                .addMoment(2, weights(block, space, 0, 1), sums);
    }

    /** Adds the same products in double precision, laid out as {@link DoubleRows} has them. */
    public void addDoubleProducts(PanelBlock block, Workspace space, double[] sums) {
        float[] features = features(block, space);
        DoublePanel panel = space.doublePanel(basis.size() + block.labelCount());
        double[] column = new double[block.rows()];
        for (int j = 0; j < panel.width(); j++) {
            for (int r = 0; r < column.length; r++) {
                column[r] = features[Layout.at(r, j)];
            }
            panel.setColumn(j, column, column.length);
        }
        Arrays.setAll(column, block::weight);
        panel.addGram(space.loops(), column, sums);
    }

    /**
     * Adds to {@code sums[a]} the gradient for axis {@code a}, and to the arrays after those, for each pair {@code b <= a},
     * the lower triangle of that block of the curvature. Radii are in units of {@code unit}.
     */
    public void addLinearisation(PanelBlock block, Workspace space, Matrix combinations, double unit, double[][] sums) {
        Primitives loops = space.loops();
        int rows = block.padded();
        float[] features = features(block, space);
        float[] slopes = space.panel(SLOPES, rank);
        float[][] factors = new float[sums.length][Layout.at(rows, 0)];
        float[] residual = space.column(1);
        for (int k = 0; k < combinations.rows(); k++) {
            double[] combination = combinations.row(k);
            Arrays.fill(residual, 0);
            for (int f = 0; f < combination.length; f++) {
                loops.addScaled((float) combination[f], features, f, residual, rows);
            }
            differentiate(combination, space, rows, slopes);
            float[] slope = space.column(2);
            for (int a = 0, pair = rank; a < rank; a++) {
                loops.addProduct(residual, slopes, a, factors[a], rows);
                Layout.copyColumn(slopes, a, slope, 0, rows);
                for (int b = 0; b <= a; b++) {
                    loops.addProduct(slope, slopes, b, factors[pair++], rows);
                }
            }
        }
        TensorKernels moments = new TensorKernels(space, block);
        for (int order = 1; order <= 2; order++) {
            float[] weights = weights(block, space, order, unit);
            for (int s = order == 1 ? 0 : rank; s < (order == 1 ? rank : sums.length); s++) {
                loops.multiply(factors[s], weights, 0, factors[s], rows);
                moments.addMoment(order, factors[s], sums[s]);
            }
        }
    }

    /** The slope of a bump along index {@code a} is {@code 6 h^2 (c_a - u_a) / R^2}. */
    private void differentiate(double[] combination, Workspace space, int rows, float[] slopes) {
        Primitives loops = space.loops();
        float[] squares = space.panel(SQUARES, basis.size());
        float[] common = space.column(0);
        float[] slope = space.column(2);
        Arrays.fill(common, 0);
        for (int c = 0; c < bumps; c++) {
            loops.addScaled(
                    6 * (float) combination[1 + rank + c] * heights[c * (rank + 2) + rank + 1],
                    squares,
                    1 + rank + c,
                    common,
                    rows);
        }
        for (int a = 0; a < rank; a++) {
            Arrays.fill(slope, (float) combination[1 + a]);
            loops.addProduct(common, space.panel(INPUTS, rank + 2), 1 + a, slope, rows);
            for (int c = 0; c < bumps; c++) {
                loops.addScaled(
                        3 * (float) combination[1 + rank + c] * heights[c * (rank + 2) + 1 + a],
                        squares,
                        1 + rank + c,
                        slope,
                        rows);
            }
            Layout.copyColumn(slope, 0, slopes, a, rows);
        }
    }

    private float[] features(PanelBlock block, Workspace space) {
        float[] inputs = space.panel(INPUTS, rank + 2);
        float[] features = space.panel(FEATURES, basis.size() + block.labelCount());
        float[] squares = space.panel(SQUARES, basis.size());
        int lengths = Layout.at(0, rank + 1);
        Arrays.fill(inputs, 0, Layout.at(Layout.ROWS, 0), 1);
        Arrays.fill(inputs, lengths, lengths + Layout.ROWS, 0);
        for (int a = 0; a < rank; a++) {
            double[] axis = axes.row(a);
            double length = Vectors.norm(axis);
            double[] cosines = space.project(block, Vectors.unit(axis));
            for (int r = 0; r < cosines.length; r++) {
                double exact = cosines[r] * length * block.radius(r);
                float index = (float) (Math.abs(exact) < FARTHEST ? exact : Math.copySign(FARTHEST, exact));
                inputs[Layout.at(r, 1 + a)] = index;
                inputs[lengths + r] += index * index;
            }
        }
        System.arraycopy(inputs, 0, features, 0, lengths);
        for (int c = 0; c < bumps; c++) {
            space.loops()
                    .hinge(inputs, rank + 2, heights, c * (rank + 2), squares, features, 1 + rank + c, block.padded());
        }
        for (int k = 0; k < block.labelCount(); k++) {
            for (int r = 0; r < block.rows(); r++) {
                features[Layout.at(r, basis.size() + k)] = (float) block.label(r, k);
            }
        }
        return features;
    }

    /** Returns each row's weight times a power of its radius, and 0 for the padding. */
    private static float[] weights(PanelBlock block, Workspace space, int power, double unit) {
        float[] weights = space.column(0);
        Arrays.fill(weights, 0);
        for (int r = 0; r < block.rows(); r++) {
            double radius = block.radius(r) / unit;
            weights[Layout.at(r, 0)] =
                    (float) (block.weight(r) * (power == 0 ? 1 : power == 1 ? radius : radius * radius));
        }
        return weights;
    }
}
