package io.zonal.core.simd.harmonic;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.data.Samples;
import io.zonal.testkit.TestCore;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Gaussian rows with random label columns and weights, as plain arrays and as samples. */
record RandomRows(Matrix x, Matrix labels, Matrix weights) {
    static RandomRows draw(int rows, int dimension, int labelCount, long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        return new RandomRows(
                Matrix.of(rows, dimension, (i, j) -> random.nextGaussian()),
                Matrix.of(rows, labelCount, (i, j) -> random.nextGaussian()),
                Matrix.of(rows, 1, (i, j) -> random.nextDouble(0.5, 2)));
    }

    RandomRows withInputs(Matrix other) {
        return new RandomRows(other, labels, weights);
    }

    Samples samples(Core core) {
        Matrix columns = labels;
        Matrix rowWeights = weights;
        return TestCore.samples(
                        core,
                        x.toArray(),
                        IntStream.range(0, x.rows()).asDoubleStream().toArray())
                .withWeights((key, row, radius) -> rowWeights.get((int) row[0], 0))
                .withLabels(
                        columns.columns(),
                        (row, radius, result) -> Arrays.setAll(result, k -> columns.get((int) row[0], k)));
    }

    double[] z(int row) {
        return Vectors.unit(x.row(row));
    }

    double factor(int row, int label) {
        return weights.get(row, 0) * labels.get(row, label);
    }

    double totalWeight() {
        return Arrays.stream(weights.column(0)).sum();
    }
}
