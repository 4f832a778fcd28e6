package io.zonal.core.simd.regression;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Bumps;
import io.zonal.api.core.Design;
import io.zonal.api.core.Regressions;
import io.zonal.api.data.Block;
import io.zonal.api.data.Kernels;
import io.zonal.api.data.Reducer;
import io.zonal.api.data.Samples;
import io.zonal.core.simd.kernel.BumpKernels;
import io.zonal.core.simd.kernel.DoubleRows;
import io.zonal.core.simd.kernel.PanelBlock;
import io.zonal.core.simd.kernel.Workspace;
import io.zonal.core.simd.lanes.Backend;
import io.zonal.core.simd.samples.Heap;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The core's {@link Regressions}. */
public record RegressionSums(Backend backend) implements Regressions {
    /** On so few rows, bumps are so nearly dependent that the rounding of floats would steer a line search. */
    private static final int FEW_ROWS = 512;

    private record NormalEquations(Matrix curvature, Matrix descentRow) implements Linearisation {
        @Override
        public double[] descent() {
            return descentRow.row(0);
        }
    }

    private record Linearising(BumpKernels bumps, Matrix combinations, double unit, int rank, int d)
            implements Reducer<Block, double[][]> {
        @Override
        public double[][] start() {
            return IntStream.range(0, rank + rank * (rank + 1) / 2)
                    .mapToObj(s -> new double[s < rank ? d : d * (d + 1) / 2])
                    .toArray(double[][]::new);
        }

        @Override
        public void add(double[][] sums, Block block, Kernels kernels) {
            bumps.addLinearisation(PanelBlock.of(block), Workspace.of(kernels), combinations, unit, sums);
        }

        @Override
        public void merge(double[][] earlier, double[][] later) {
            for (int s = 0; s < earlier.length; s++) {
                Vectors.addScaled(earlier[s], 1, later[s]);
            }
        }
    }

    @Override
    public Matrix products(Samples samples, Matrix axes, Bumps basis) {
        BumpKernels bumps = new BumpKernels(axes, basis);
        int size = basis.size() + samples.labelCount();
        if (samples.rows() <= FEW_ROWS) {
            double[] gram = samples.accumulate(Reducer.summing(
                    DoubleRows.gramLength(size),
                    (sums, block, kernels) ->
                            bumps.addDoubleProducts(PanelBlock.of(block), Workspace.of(kernels), sums)));
            return DoubleRows.gram(gram, 0, size).times(1 / samples.totalWeight());
        }
        double[] sums = samples.accumulate(Reducer.summing(
                size * (size + 1) / 2,
                (triangle, block, kernels) ->
                        bumps.addProducts(PanelBlock.of(block), Workspace.of(kernels), triangle)));
        return Matrix.ofLowerTriangle(size, Vectors.scaled(1 / samples.totalWeight(), sums));
    }

    @Override
    public Linearisation linearise(Samples samples, Matrix axes, Bumps basis, Matrix combinations) {
        int rank = axes.rows();
        int d = samples.dimension();
        Heap.require("a Gauss-Newton step in " + rank + " directions of length " + d, 60.0 * rank * rank * d * d);
        // Sums within a block are floats, so radii are brought to about 1.
        double unit = 1 / Vectors.norm(axes.row(0));
        double[][] sums =
                samples.accumulate(new Linearising(new BumpKernels(axes, basis), combinations, unit, rank, d));
        double weight = samples.totalWeight();
        return new NormalEquations(
                Matrix.of(
                        rank * d,
                        rank * d,
                        (p, q) ->
                                unit * unit / weight * sums[rank + inTriangle(p / d, q / d)][inTriangle(p % d, q % d)]),
                Matrix.of(1, rank * d, (i, p) -> -unit / weight * sums[p / d][p % d]));
    }

    private static int inTriangle(int i, int j) {
        return Math.max(i, j) * (Math.max(i, j) + 1) / 2 + Math.min(i, j);
    }

    @Override
    public Neighbourhoods neighbourhoods(Matrix rows, Matrix places) {
        return new WeightedRows(rows, places, backend);
    }

    @Override
    public Matrix distances(Matrix rows, Matrix centres) {
        double[][] coordinates = centres.transpose().toArray();
        double[][] squares = Arrays.stream(rows.toArray())
                .map(row -> SquaredDistances.of(coordinates, row))
                .toArray(double[][]::new);
        return Matrix.of(rows.rows(), centres.rows(), (i, c) -> Math.sqrt(squares[i][c]));
    }

    @Override
    public Matrix gram(Matrix rows) {
        DoubleRows stored = new DoubleRows(rows.rows(), rows.columns());
        IntStream.range(0, rows.rows()).forEach(i -> stored.setRow(i, rows.row(i)));
        double[] ones = new double[rows.rows()];
        Arrays.fill(ones, 1);
        double[] sums = new double[DoubleRows.gramLength(rows.columns())];
        stored.addGram(
                backend.newPrimitives(),
                IntStream.range(0, rows.rows()).map(stored::start).toArray(),
                ones,
                0,
                ones.length,
                sums,
                0);
        return DoubleRows.gram(sums, 0, rows.columns());
    }

    @Override
    public Design design(Matrix rows) {
        Heap.require("a copy of " + rows.rows() + " rows", 16.0 * rows.rows() * rows.columns());
        return new DenseDesign(List.of(rows.toArray()), backend);
    }
}
