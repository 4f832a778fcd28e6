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

    /** How much better some directions predict than knowing none. */
    static final class Score {
        /** For each held-out row, its share of the Brier score that is removed. */
        private final double[] gains;

        private Score(double[] gains) {
            this.gains = gains;
        }

        /** Returns the share of the Brier score that is removed. */
        double gain() {
            return Arrays.stream(gains).sum();
        }

        /** Returns the gain in standard errors. */
        double standardErrors() {
            double mean = gain() / gains.length;
            double squares = Arrays.stream(gains)
                    .map(gain -> (gain - mean) * (gain - mean))
                    .sum();
            return mean == 0 ? 0 : gain() / Math.sqrt(squares);
        }

        /** Returns the lead over another score, row by row. */
        Score over(Score other) {
            double[] lead = gains.clone();
            Vectors.addScaled(lead, -1, other.gains);
            return new Score(lead);
        }
    }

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

    /** Returns whether there is anything to predict.  */
    boolean canJudge() {
        return Arrays.stream(testingSlices).distinct().count() > 1;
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
        double baseline = Arrays.stream(testingSlices)
                .mapToDouble(slice -> brier(blind, slice))
                .sum();
        return new Score(Vectors.scaled(1 / baseline, gains));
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
