package io.zonal.estimators.spectral.passing;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.toolkit.labels.Channel;
import io.zonal.toolkit.plugin.Symmetric;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.Erfc;

/**
 * A law of the label that is learnt while messages pass. The label's slice is that of {@code f(z) + sigma * noise} between normal
 * quantiles, where {@code f} is a sum of bumps. The prior of a row leaves that row out, so fitting {@code f} and {@code sigma} to
 * the labels' likelihood under their priors does not overfit.
 */
final class LearnedLikelihood implements Likelihood {
    private static final double FIRST_NOISE = 0.4;
    private static final double LEAST_NOISE = 0.08;

    /** The chance of any slice at any point, so that one odd label cannot rule a point out. */
    private static final double FLOOR = 1e-4;

    /** The indices are too rough to learn from before this round. */
    private static final int FIRST_LEARNING_ROUND = 10;

    /** Points whose prior is below the exponential of this are left out. */
    private static final double NEGLIGIBLE = -10;

    private static final double LONGEST_STEP = 0.5;

    private final IndexGrid grid;
    private final int[] slices;
    private final double[] cuts;
    private final Core core;

    /** The coefficients of {@code f}, then the logarithm of {@code sigma}. */
    private final double[] parameters;

    private final double[] first;
    private int rounds;
    private double logLikelihood;

    /** For each slice and point: its chance, and the derivatives of that in {@code f} and in the logarithm of {@code sigma}. */
    @SuppressWarnings("ArrayRecordComponent") // It is filled in place, and never compared.
    private record Table(double[][] chance, double[][] byLevel, double[][] byNoise) {}

    /** Takes the slice of each row, numbered without gaps, and the shape that {@code f} has at first. */
    LearnedLikelihood(IndexGrid grid, int[] slices, ToDoubleFunction<double[]> shape, Core core) {
        this.grid = grid;
        this.slices = slices;
        this.core = core;
        this.cuts = IntStream.rangeClosed(0, Arrays.stream(slices).max().orElseThrow() + 1)
                .mapToDouble(
                        k -> Arrays.stream(slices).filter(slice -> slice < k).count() / (double) slices.length)
                .map(share -> Math.max(-40, Math.min(40, Channel.quantile(share))))
                .toArray();
        double[] coefficients =
                Vectors.scaled(Math.sqrt(1 - FIRST_NOISE * FIRST_NOISE), grid.normalScores(shape, core.algebra()));
        this.first = Arrays.copyOf(coefficients, coefficients.length + 1);
        first[coefficients.length] = Math.log(FIRST_NOISE);
        this.parameters = first.clone();
    }

    /** Returns the log-likelihood of the labels under their priors, as a running mean over the last rounds. */
    double logLikelihood() {
        return logLikelihood;
    }

    boolean hasLearnt() {
        return rounds > 2 * FIRST_LEARNING_ROUND;
    }

    @Override
    public Scores scores(Matrix means, Matrix variance) {
        int rank = means.rows();
        Table table = table();
        Matrix precision = Symmetric.map(variance, value -> 1 / value, core.algebra());
        double[] squares = Arrays.stream(grid.points)
                .mapToDouble(z -> Vectors.dot(z, precision.times(z)) / 2)
                .toArray();
        boolean learns = ++rounds > FIRST_LEARNING_ROUND;
        double[][] shifts = new double[slices.length][rank];
        double[][] slopes = new double[slices.length][parameters.length];
        double[][] covariance = new double[rank][rank];
        double[] logs = new double[squares.length];
        double sum = 0;
        for (int i = 0; i < slices.length; i++) {
            double[] mean = means.column(i);
            double[] pull = precision.times(mean);
            Arrays.setAll(logs, g -> Vectors.dot(pull, grid.points[g]) - squares[g]);
            sum += addPosterior(logs, table, slices[i], shifts[i], covariance, learns ? slopes[i] : new double[0]);
            Vectors.addScaled(shifts[i], -1, mean);
        }
        logLikelihood = rounds == 1 ? sum : 0.7 * logLikelihood + 0.3 * sum;
        if (learns) {
            learn(Matrix.ofRows(slopes));
        }
        return new Scores(
                precision.times(Matrix.ofRows(shifts).transpose()),
                precision
                        .times(slices.length)
                        .plus(precision
                                .times(Matrix.ofRows(covariance))
                                .times(precision)
                                .times(-1)));
    }

    /**
     * Takes one row's log prior at each point. Writes its posterior mean and, if there is room, the slope of its log-likelihood in
     * the parameters. Adds its posterior covariance to a sum, and returns the log-likelihood.
     */
    private double addPosterior(
            double[] logs, Table table, int slice, double[] mean, double[][] covariances, double[] slope) {
        double highest = Double.NEGATIVE_INFINITY;
        for (double log : logs) {
            highest = Math.max(highest, log);
        }
        double[][] second = new double[mean.length][mean.length];
        double priors = 0;
        double evidence = 0;
        for (int g = 0; g < logs.length; g++) {
            if (logs[g] > highest + NEGLIGIBLE) {
                double prior = Math.exp(logs[g] - highest);
                double weight = prior * table.chance[slice][g];
                double[] z = grid.points[g];
                priors += prior;
                evidence += weight;
                for (int a = 0; a < z.length; a++) {
                    mean[a] += weight * z[a];
                    Vectors.addScaled(second[a], weight * z[a], z);
                }
                if (slope.length > 0 && table.chance[slice][g] > 1.1 * FLOOR) {
                    Vectors.addScaled(slope, prior * table.byLevel[slice][g], grid.basis[g]);
                    slope[slope.length - 1] += prior * table.byNoise[slice][g];
                }
            }
        }
        double share = 1 / evidence;
        Arrays.setAll(slope, k -> share * slope[k]);
        Arrays.setAll(mean, a -> share * mean[a]);
        for (int a = 0; a < mean.length; a++) {
            Vectors.addScaled(covariances[a], share, second[a]);
            Vectors.addScaled(covariances[a], -mean[a], mean);
        }
        return Math.log(evidence / priors);
    }

    private Table table() {
        int size = grid.points.length;
        int count = cuts.length - 1;
        Table table = new Table(new double[count][size], new double[count][size], new double[count][size]);
        double noise = Math.exp(parameters[parameters.length - 1]);
        for (int g = 0; g < size; g++) {
            double level = Vectors.dot(grid.basis[g], parameters);
            double[] ends = Arrays.stream(cuts)
                    .map(cut -> Math.max(-8, Math.min(8, (cut - level) / noise)))
                    .toArray();
            double[] below = Arrays.stream(ends)
                    .map(end -> Erfc.value(-end / Math.sqrt(2)) / 2)
                    .toArray();
            double[] density = Arrays.stream(ends)
                    .map(end -> Math.exp(-end * end / 2) / Math.sqrt(2 * Math.PI))
                    .toArray();
            for (int k = 0; k < count; k++) {
                table.chance[k][g] = below[k + 1] - below[k] + FLOOR;
                table.byLevel[k][g] = (density[k] - density[k + 1]) / noise;
                table.byNoise[k][g] = ends[k] * density[k] - ends[k + 1] * density[k + 1];
            }
        }
        return table;
    }

    /** Takes half a step of Fisher's scoring, under a standard normal prior around the first parameters. */
    private void learn(Matrix slopes) {
        double[] ascent = new double[parameters.length];
        Arrays.setAll(ascent, k -> Arrays.stream(slopes.column(k)).sum() + first[k] - parameters[k]);
        double[] step = core.algebra().solve(core.regressions().gram(slopes).plusDiagonal(3), ascent);
        double longest = Arrays.stream(step).map(Math::abs).max().orElseThrow();
        Vectors.addScaled(parameters, 0.5 / Math.max(1, longest / LONGEST_STEP), step);
        parameters[parameters.length - 1] = Math.max(parameters[parameters.length - 1], Math.log(LEAST_NOISE));
    }
}
