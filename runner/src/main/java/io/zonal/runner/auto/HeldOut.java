package io.zonal.runner.auto;

import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.data.Samples;
import io.zonal.api.data.Subsample;
import io.zonal.toolkit.Neighbours;
import io.zonal.toolkit.Slices;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Scores directions by how well they predict the slice of the label on rows that they were not fitted to. The Brier
 * score of slices sees any change in the law of the label, where squared error sees only its mean.
 */
final class HeldOut {
    private static final int SLICES = 8;
    private static final int MOST_ROWS = 4096;

    private final Subsample training;
    private final Subsample testing;
    private final int[] trainingSlices;
    private final int[] testingSlices;
    private final int sliceCount;

    /**
     * How much better than knowing no direction.
     *
     * @param gain the share of the Brier score that is removed
     * @param standardErrors the same, in standard errors of the paired differences
     */
    record Score(double gain, double standardErrors) {}

    HeldOut(Samples training, Samples testing, long seed) {
        this.training = training.subsample(MOST_ROWS, seed);
        this.testing = testing.subsample(MOST_ROWS, seed);
        double[] labels = this.training.labels().column(0);
        Slices slices = Slices.of(Arrays.stream(labels).sorted().toArray(), SLICES);
        this.sliceCount = slices.count();
        this.trainingSlices = Arrays.stream(labels).mapToInt(slices::indexOf).toArray();
        this.testingSlices = Arrays.stream(this.testing.labels().column(0))
                .mapToInt(slices::indexOf)
                .toArray();
    }

    Score score(Subspace subspace) {
        Neighbours neighbours = new Neighbours(training.indices(subspace.basis()));
        Matrix queries = testing.indices(subspace.basis());
        int k = (int) Math.ceil(Math.pow(trainingSlices.length, 0.6));
        double[] blind = shares(IntStream.range(0, trainingSlices.length).toArray());
        double[] gains = new double[testingSlices.length];
        Arrays.setAll(
                gains,
                i -> brier(blind, testingSlices[i])
                        - brier(shares(neighbours.nearest(queries.row(i), k)), testingSlices[i]));
        double total = Arrays.stream(gains).sum();
        double mean = total / gains.length;
        double spread = Math.sqrt(
                Arrays.stream(gains).map(gain -> (gain - mean) * (gain - mean)).sum());
        double baseline = Arrays.stream(testingSlices)
                .mapToDouble(slice -> brier(blind, slice))
                .sum();
        return total == 0 ? new Score(0, 0) : new Score(total / baseline, total / spread);
    }

    private double[] shares(int[] trainingRows) {
        double[] counts = new double[sliceCount];
        for (int row : trainingRows) {
            counts[trainingSlices[row]]++;
        }
        return Arrays.stream(counts).map(count -> count / trainingRows.length).toArray();
    }

    private static double brier(double[] probabilities, int outcome) {
        return Vectors.dot(probabilities, probabilities) - 2 * probabilities[outcome] + 1;
    }
}
