package io.zonal.core.simd.samples;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Moments;
import io.zonal.api.core.SlicedMoments;
import io.zonal.api.core.Spread;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.Kernels;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Reducer;
import io.zonal.api.data.RowTags;
import io.zonal.api.data.Samples;
import io.zonal.core.simd.kernel.DoubleRows;
import io.zonal.core.simd.kernel.Factors;
import io.zonal.core.simd.kernel.RawKernels;
import io.zonal.core.simd.kernel.RowHashes;
import io.zonal.core.simd.kernel.Workspace;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Means, covariances and order statistics. */
public final class PlainMoments implements Moments {
    private record Summary(Matrix means, Matrix covariance, double fourthMoment) implements Spread {
        @Override
        public double[] mean() {
            return means.row(0);
        }
    }

    @Override
    public Spread ofPredictors(Blocks<RawBlock> rows, int dimension) {
        Heap.require("the covariance of " + dimension + " columns", 48.0 * dimension * dimension);
        int[] all = IntStream.range(0, dimension).toArray();
        return spread(ColumnSource.of(rows, (block, kernels) -> DoubleColumns.ofRaw(block, all, false)), dimension);
    }

    @Override
    public Matrix ofEachPredictor(Blocks<RawBlock> rows, int dimension) {
        int[] all = IntStream.range(0, dimension).toArray();
        double[] mean = ColumnSource.of(rows, (block, kernels) -> DoubleColumns.ofRaw(block, all, false))
                .mean(dimension);
        double[] totals = rows.accumulate(Reducer.summing(dimension + 1, (sums, block, kernels) -> {
            double[] centred = new double[block.rows()];
            double[] weights = block.tags().get(RowTags.Kind.WEIGHT);
            for (int j = 0; j < dimension; j++) {
                RawKernels.shift(block.column(j), mean[j], 1, centred);
                for (int r = 0; r < weights.length; r++) {
                    centred[r] *= Math.sqrt(weights[r]);
                }
                sums[j] += Workspace.of(kernels).loops().dot(centred, centred);
            }
            sums[dimension] += block.rows();
        }));
        // A constant column is left with nothing but the rounding of its mean.
        double[] deviations = new double[dimension];
        Arrays.setAll(deviations, j -> Math.sqrt(totals[j] / totals[dimension]));
        return Matrix.of(
                2,
                dimension,
                (i, j) -> i == 0 ? mean[j] : deviations[j] > 1e-13 * Math.abs(mean[j]) ? deviations[j] : 0);
    }

    @Override
    public long fingerprint(Blocks<RawBlock> rows) {
        return rows.accumulate(new Fingerprint())[0];
    }

    private record Fingerprint() implements Reducer<RawBlock, long[]> {
        @Override
        public long[] start() {
            return new long[1];
        }

        @Override
        public void add(long[] sum, RawBlock block, Kernels kernels) {
            sum[0] += RowHashes.fingerprint(block);
        }

        @Override
        public void merge(long[] earlier, long[] later) {
            earlier[0] += later[0];
        }
    }

    @Override
    public Spread ofLabels(Samples samples) {
        return spread(ColumnSource.of((BlockSamples) samples, false, samples.labelCount()), samples.labelCount());
    }

    /** Two passes: the mean, then products about it, corrected for the rounding of that mean. */
    private static Spread spread(ColumnSource source, int d) {
        double[] centre = source.mean(d);
        int length = DoubleRows.gramLength(d + 1);
        double[] sums = source.accumulate(Reducer.summing(length + 1, (totals, columns, kernels) -> {
            Workspace space = Workspace.of(kernels);
            double[] squares = new double[columns.rows()];
            columns.centred(centre, space, (column, j) -> RawKernels.addSquares(squares, column))
                    .addGram(space.loops(), columns.weights, totals);
            for (int r = 0; r < squares.length; r++) {
                totals[length] += columns.weights[r] * squares[r] * squares[r];
            }
        }));
        Matrix products = DoubleRows.gram(sums, 0, d + 1);
        double weight = products.get(d, d);
        double[] drift = Vectors.scaled(1 / weight, products.row(d));
        Matrix.Entries covariance = (i, j) -> products.get(i, j) / weight - drift[i] * drift[j];
        // A constant column is left with nothing but its drift.
        IntPredicate varies = j -> covariance.at(j, j) > 1e-9 * drift[j] * drift[j];
        return new Summary(
                Matrix.of(1, d, (i, j) -> centre[j] + drift[j]),
                Matrix.of(d, d, (i, j) -> varies.test(i) && varies.test(j) ? covariance.at(i, j) : 0),
                sums[length] / weight);
    }

    @Override
    public double[] first(Samples samples) {
        return mean(samples, 1);
    }

    @Override
    public Matrix cross(Samples samples) {
        int d = samples.dimension();
        int labels = samples.labelCount();
        double[] totals = samples.accumulate(Reducer.summing(labels * d, (sums, block, kernels) -> {
            double[] factors = new double[block.rows()];
            for (int k = 0; k < labels; k++) {
                for (int r = 0; r < factors.length; r++) {
                    factors[r] = block.weight(r) * block.radius(r) * block.label(r, k);
                }
                double[] sum = Arrays.copyOfRange(sums, k * d, (k + 1) * d);
                kernels.addFirstMoment(block, factors, sum);
                System.arraycopy(sum, 0, sums, k * d, d);
            }
        }));
        double weight = samples.totalWeight();
        return Matrix.of(labels, d, (k, j) -> totals[k * d + j] / weight);
    }

    @Override
    public double[] meanLabels(Samples samples) {
        return ColumnSource.of((BlockSamples) samples, false, samples.labelCount())
                .mean(samples.labelCount());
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
    public SlicedMoments sliced(Samples samples, double[] cuts, boolean covariances) {
        return new JointRows((BlockSamples) samples).sliced(cuts, covariances);
    }

    @Override
    public Matrix third(Samples samples, double[] centre, double[] factors) {
        return new JointRows((BlockSamples) samples).third(centre, factors);
    }

    @Override
    public double[] sortedLabels(Samples samples, int column, int limit) {
        return SortedLabels.of((BlockSamples) samples, column, limit);
    }
}
