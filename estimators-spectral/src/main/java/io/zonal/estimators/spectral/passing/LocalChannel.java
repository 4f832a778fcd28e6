package io.zonal.estimators.spectral.passing;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.LinearAlgebra;
import io.zonal.api.spi.Link;
import io.zonal.toolkit.labels.Channel;
import io.zonal.toolkit.plugin.Symmetric;
import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * What a label says about indices that are nearly known, where a {@link Channel} has too few points. It runs the link at points
 * of the narrow prior itself, and weights each by how close its label comes. So it sharpens along with the prior.
 */
public final class LocalChannel {

    private static final int POINTS = 256;

    /** The width of the weights, as a share of the spread of the points' labels. It adds a tenth to their variance. */
    private static final double WIDTH = 0.3;

    private final Link link;
    private final double radius;

    /** Standard normal points in opposite pairs, whose covariance is exactly the identity. */
    private final Matrix standard;

    /** Holds the radius at the root of the dimension. */
    public LocalChannel(Link link, int dimension, LinearAlgebra algebra) {
        this.link = link;
        this.radius = Math.sqrt(dimension);
        Matrix half = Matrix.ofRows(IntStream.rangeClosed(1, POINTS / 2)
                .mapToObj(k -> Channel.evenlySpread(k, link.rank()))
                .toArray(double[][]::new));
        Matrix white =
                half.times(Symmetric.map(half.transpose().times(half), sum -> Math.sqrt(half.rows() / sum), algebra));
        this.standard = white.above(white.times(-1));
    }

    /** Returns the function that scores a label under a prior of some variance, given its mean; unless no point comes near it. */
    public BiFunction<Double, double[], Optional<Channel.Score>> under(Matrix variance, LinearAlgebra algebra) {
        double[][] offsets =
                standard.times(Symmetric.map(variance, Math::sqrt, algebra)).toArray();
        Matrix precision = Symmetric.map(variance, value -> 1 / value, algebra);
        return (label, mean) -> weights(label, mean, offsets).map(weights -> score(weights, offsets, precision));
    }

    /** Any noise of the link is the same in every round, so that the messages can settle. */
    private Optional<double[]> weights(double label, double[] mean, double[][] offsets) {
        RandomGenerator random = new SplittableRandom(Double.doubleToLongBits(label));
        double[] errors = new double[POINTS];
        double[] point = new double[mean.length];
        double sum = 0;
        double squares = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int p = 0; p < POINTS; p++) {
            for (int a = 0; a < point.length; a++) {
                point[a] = mean[a] + offsets[p][a];
            }
            errors[p] = link.sample(point, radius, random) - label;
            sum += errors[p];
            squares += errors[p] * errors[p];
            least = Math.min(least, errors[p] * errors[p]);
        }
        double spread = squares / POINTS - Math.pow(sum / POINTS, 2);
        if (!(spread > 1e-12 * least) && squares != 0) {
            return Optional.empty();
        }
        for (int p = 0; p < POINTS; p++) {
            errors[p] = squares == 0 ? 1 : Math.exp((least - errors[p] * errors[p]) / (2 * WIDTH * WIDTH * spread));
        }
        return Optional.of(errors);
    }

    private static Channel.Score score(double[] weights, double[][] offsets, Matrix precision) {
        int rank = precision.rows();
        double total = Arrays.stream(weights).sum();
        double[] shift = new double[rank];
        double[][] second = new double[rank][rank];
        for (int p = 0; p < POINTS; p++) {
            Vectors.addScaled(shift, weights[p] / total, offsets[p]);
            for (int a = 0; a < rank; a++) {
                Vectors.addScaled(second[a], weights[p] / total * offsets[p][a], offsets[p]);
            }
        }
        return Channel.Score.of(shift, Matrix.of(rank, rank, (a, b) -> second[a][b] - shift[a] * shift[b]), precision);
    }
}
