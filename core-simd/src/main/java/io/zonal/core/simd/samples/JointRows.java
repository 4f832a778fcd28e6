package io.zonal.core.simd.samples;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.AffineMap;
import io.zonal.api.core.SlicedMoments;
import io.zonal.api.data.Reducer;
import io.zonal.core.simd.kernel.DoublePanel;
import io.zonal.core.simd.kernel.DoubleRows;
import io.zonal.core.simd.kernel.Workspace;
import io.zonal.toolkit.labels.Slices;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The rows {@code v = (x, y)} of samples, as {@code transform (columns - origin)}, for moments in double precision. */
final class JointRows {
    private final ColumnSource source;
    private final int width;
    private final double[] origin;

    /** Each column's factor, and then the mixing of the predictors, if any. */
    private final double[] factors;

    private final Optional<Matrix> mixing;
    private final double labelMean;

    JointRows(BlockSamples samples) {
        int d = samples.dimension();
        Optional<AffineMap> map = samples.origin().map(BlockSamples.Origin::map);
        List<AffineMap.Column> columns = map.orElse(AffineMap.identity(d)).columns();
        this.source = ColumnSource.of(samples, true, 1);
        this.width = d + 1;
        this.labelMean = ColumnSource.of(samples, false, 1).mean(1)[0];
        this.origin = IntStream.range(0, width)
                .mapToDouble(j -> j < d ? columns.get(j).centre() : labelMean)
                .toArray();
        this.factors = IntStream.range(0, width)
                .mapToDouble(j -> j < d ? columns.get(j).factor() : 1)
                .toArray();
        this.mixing = map.flatMap(AffineMap::mixingMatrix)
                .map(matrix -> Matrix.of(width, width, (i, j) -> i < d && j < d ? matrix.get(i, j) : i == j ? 1 : 0));
    }

    SlicedMoments sliced(double[] cuts, boolean covariances) {
        SliceSums layout = new SliceSums(Slices.endingAt(cuts), origin, covariances);
        Heap.require(
                "the moments of " + (cuts.length + 1) + " slices in dimension " + (width - 1), 8 * 4 * layout.length());
        double[] sums = source.accumulate(Reducer.summing((int) layout.length(), layout));
        Matrix whole = layout.products(sums);
        return new SlicedMoments() {
            @Override
            public int slices() {
                return cuts.length + 1;
            }

            @Override
            public double weight(int slice) {
                return layout.totals(sums, slice)[width];
            }

            @Override
            public double[] mean() {
                return meanOf(whole.row(width));
            }

            @Override
            public double[] mean(int slice) {
                return meanOf(layout.totals(sums, slice));
            }

            @Override
            public Matrix covariance() {
                return covarianceOf(whole);
            }

            @Override
            public Matrix covariance(int slice) {
                return covarianceOf(layout.products(sums, slice));
            }

            @Override
            public double excessKurtosis() {
                return IntStream.range(0, width - 1)
                        .filter(j -> whole.get(j, j) > 0)
                        .mapToDouble(j -> Math.abs(layout.fourthPowers(sums, j)
                                        * whole.get(width, width)
                                        / (whole.get(j, j) * whole.get(j, j))
                                - 3))
                        .max()
                        .orElse(0);
            }
        };
    }

    /** Expands {@code v - centre} about the origin of the columns, with the constant column carrying the difference. */
    Matrix third(double[] centre, double[] weights) {
        double[] offset = centre.clone();
        offset[width - 1] -= labelMean;
        double[] unmixed =
                mixing.map(matrix -> matrix.transpose().times(weights)).orElse(weights);
        double[] slopes = IntStream.range(0, width)
                .mapToDouble(j -> unmixed[j] * factors[j])
                .toArray();
        double constant = -Vectors.dot(weights, offset);
        double[] shift = origin;
        int length = DoubleRows.gramLength(width + 1);
        double[] sums = source.accumulate(Reducer.summing(length + 1, (totals, columns, kernels) -> {
            Workspace space = Workspace.of(kernels);
            double[] values = new double[columns.rows()];
            DoublePanel panel =
                    columns.centred(shift, space, (column, j) -> space.loops().addScaled(values, slopes[j], column));
            Arrays.setAll(values, r -> (values[r] + constant) * columns.weights[r]);
            panel.addGram(space.loops(), values, totals);
            totals[length] += Arrays.stream(columns.weights).sum();
        }));
        Matrix raw = DoubleRows.gram(sums, 0, width + 1);
        Matrix products = mapped(raw::get);
        double[] first = mapped(raw.row(width));
        return Matrix.of(
                width,
                width,
                (i, j) -> (products.get(i, j)
                                - (offset[i] * first[j] + first[i] * offset[j])
                                + raw.get(width, width) * (offset[i] * offset[j]))
                        / sums[length]);
    }

    private double[] meanOf(double[] totals) {
        double[] mean = mapped(Vectors.scaled(1 / totals[width], totals));
        mean[width - 1] += labelMean;
        return mean;
    }

    private Matrix covarianceOf(Matrix products) {
        double weight = products.get(width, width);
        return mapped(
                (i, j) -> (products.get(i, j) - products.get(width, i) * products.get(width, j) / weight) / weight);
    }

    private double[] mapped(double[] vector) {
        double[] scaled = IntStream.range(0, width)
                .mapToDouble(j -> factors[j] * vector[j])
                .toArray();
        return mixing.map(matrix -> matrix.times(scaled)).orElse(scaled);
    }

    private Matrix mapped(Matrix.Entries products) {
        Matrix scaled = Matrix.of(width, width, (i, j) -> factors[i] * factors[j] * products.at(i, j));
        return mixing.map(matrix -> matrix.times(scaled).times(matrix.transpose()))
                .orElse(scaled);
    }
}
