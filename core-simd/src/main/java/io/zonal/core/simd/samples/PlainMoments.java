package io.zonal.core.simd.samples;

import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Vectors;
import io.zonal.api.core.Moments;
import io.zonal.api.core.Spread;
import io.zonal.api.data.Block;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.Kernels;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Reducer;
import io.zonal.api.data.Samples;
import io.zonal.core.simd.kernel.Factors;
import io.zonal.core.simd.kernel.PanelBlock;
import io.zonal.core.simd.kernel.RawKernels;
import io.zonal.core.simd.kernel.Workspace;
import io.zonal.core.simd.lanes.Primitives;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Means, covariances and order statistics. */
public final class PlainMoments implements Moments {
    /** Some columns of one block, with the weight of each row. */
    private static final class Columns {
        final double[][] values;
        final double[] weights;

        Columns(int count, IntFunction<double[]> column, int rows, IntToDoubleFunction weight) {
            this.values = IntStream.range(0, count).mapToObj(column).toArray(double[][]::new);
            this.weights = IntStream.range(0, rows).mapToDouble(weight).toArray();
        }
    }

    private record Summary(Matrix means, Matrix covariance, double fourthMoment) implements Spread {
        @Override
        public double[] mean() {
            return means.row(0);
        }
    }

    @Override
    public Spread ofPredictors(Blocks<RawBlock> rows, int dimension) {
        Heap.require("the covariance of " + dimension + " columns", 40.0 * dimension * dimension);
        return spread(
                rows::accumulate,
                dimension,
                (RawBlock block, Kernels kernels) -> new Columns(dimension, block::column, block.rows(), r -> 1));
    }

    @Override
    public Spread ofLabels(Samples samples) {
        int count = samples.labelCount();
        return spread(
                samples::accumulate,
                count,
                (Block block, Kernels kernels) -> new Columns(
                        count,
                        k -> IntStream.range(0, block.rows())
                                .mapToDouble(r -> block.label(r, k))
                                .toArray(),
                        block.rows(),
                        block::weight));
    }

    /** Two passes: the mean, then products about it, corrected for the rounding of that mean. */
    private static <B> Spread spread(
            Function<Reducer<B, double[]>, double[]> pass, int d, Blocks.Mapping<B, Columns> read) {
        double[] totals = pass.apply(Reducer.summing(d + 1, (sums, block, kernels) -> {
            Columns columns = read.apply(block, kernels);
            Primitives loops = Workspace.of(kernels).loops();
            for (int j = 0; j < d; j++) {
                sums[j] += loops.dot(columns.weights, columns.values[j]);
            }
            sums[d] += Arrays.stream(columns.weights).sum();
        }));
        double weight = totals[d];
        double[] centre = Vectors.scaled(1 / weight, Arrays.copyOf(totals, d));
        int triangle = d * (d + 1) / 2;
        double[] about = pass.apply(Reducer.summing(
                triangle + d + 1,
                (sums, block, kernels) -> addProducts(
                        read.apply(block, kernels),
                        centre,
                        Workspace.of(kernels).loops(),
                        sums)));

        double[] drift = Vectors.scaled(1 / weight, Arrays.copyOfRange(about, triangle, triangle + d));
        Matrix products = Matrix.ofLowerTriangle(d, about);
        Matrix.Entries covariance = (i, j) -> products.get(i, j) / weight - drift[i] * drift[j];
        // A constant column is left with nothing but its drift.
        IntPredicate varies = j -> covariance.at(j, j) > 1e-9 * drift[j] * drift[j];
        return new Summary(
                Matrix.of(1, d, (i, j) -> centre[j] + drift[j]),
                Matrix.of(d, d, (i, j) -> varies.test(i) && varies.test(j) ? covariance.at(i, j) : 0),
                about[triangle + d] / weight);
    }

    /** Adds the lower triangle of products about the centre, then the sums about it, then the sum of {@code r^4}. */
    private static void addProducts(Columns columns, double[] centre, Primitives loops, double[] sums) {
        int d = centre.length;
        double[] weights = columns.weights;
        double[][] centred = new double[d][];
        double[] weighted = new double[weights.length];
        double[] squares = new double[weights.length];
        int at = 0;
        for (int i = 0; i < d; i++) {
            double[] column = RawKernels.shifted(columns.values[i], centre[i], 1);
            centred[i] = column;
            for (int r = 0; r < column.length; r++) {
                weighted[r] = weights[r] * column[r];
                squares[r] += column[r] * column[r];
            }
            for (int j = 0; j <= i; j++) {
                sums[at++] += loops.dot(weighted, centred[j]);
            }
            sums[d * (d + 1) / 2 + i] += loops.dot(weights, column);
        }
        for (int r = 0; r < squares.length; r++) {
            sums[at + d] += weights[r] * squares[r] * squares[r];
        }
    }

    @Override
    public double[] first(Samples samples) {
        return mean(samples, 1);
    }

    @Override
    public Matrix second(Samples samples) {
        int d = samples.dimension();
        Heap.require("the second moment of " + d + " columns", 60.0 * d * d);
        return Matrix.ofLowerTriangle(d, mean(samples, 2));
    }

    private static double[] mean(Samples samples, int order) {
        return Vectors.scaled(1 / samples.totalWeight(), Factors.column(0).moment(samples, order));
    }

    @Override
    public double[] sortedLabels(Samples samples, int column, int limit) {
        double share = limit / (double) samples.rows();
        long seed = Seeds.derive(0, "labels");
        Collecting<Block, double[]> pass = (list, block, kernels) -> list.add(IntStream.range(0, block.rows())
                .filter(r -> Seeds.uniform(seed, PanelBlock.of(block).key(r)) < share)
                .mapToDouble(r -> block.label(r, column))
                .toArray());
        return samples.accumulate(pass).stream()
                .flatMapToDouble(Arrays::stream)
                .sorted()
                .toArray();
    }
}
