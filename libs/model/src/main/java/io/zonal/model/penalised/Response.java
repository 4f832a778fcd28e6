package io.zonal.model.penalised;

import io.zonal.api.data.RowTags;
import io.zonal.model.Family;
import io.zonal.toolkit.RowGroups;
import io.zonal.toolkit.Rows;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The labels of the training rows under a family, in the units in which they are fitted, with a weight for each row. */
final class Response {
    /** A residual of more standard deviations than this counts as if it had this many. Normal noise has one in 16,000. */
    private static final double WILD = 4;

    /** Keeps the working response finite where a chance, or a mean, is nearly 0. */
    private static final double LEAST_VARIANCE = 1e-5;

    /** A mean stays within this many factors of e of the average label. */
    private static final double LARGEST_LOG = 15;

    final Family family;
    final int outputs;
    final int rows;

    /** {@code eta} in the user's units is {@code offset + scale eta}. */
    final double offset;

    final double scale;

    private final double[][] y;
    private final RowGroups given;
    private final double[] weights;

    /** The weighted least-squares problem whose solution is a Newton step. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Working(double[] weights, double[] response) {}

    Response(Family family, double[] labels, int classes, RowTags tags) {
        this.given = RowGroups.of(Rows.withUnitMeanWeight(tags), labels.length);
        double average = given.mean(labels);
        double variance = given.variance(labels);
        this.family = family;
        this.outputs = family == Family.MULTINOMIAL ? classes : 1;
        this.rows = labels.length;
        double mean = family.isLogarithmic() && average > 0 ? average : 1;
        this.offset = family == Family.GAUSSIAN ? average : Math.log(mean);
        this.scale = family == Family.GAUSSIAN && variance > 0 ? Math.sqrt(variance) : 1;
        this.y = IntStream.range(0, outputs)
                .mapToObj(c -> Arrays.stream(labels)
                        .map(label -> family == Family.MULTINOMIAL
                                ? (label == c ? 1 : 0)
                                : family == Family.GAUSSIAN ? (label - offset) / scale : label / mean)
                        .toArray())
                .toArray(double[][]::new);
        this.weights = new double[rows];
        Arrays.setAll(weights, given.tags()::weight);
    }

    /** Returns the {@code eta} of a model without inputs. Half a row of each class keeps it finite. */
    double[][] start() {
        double[][] eta = new double[outputs][rows];
        for (int c = 0; c < outputs && !family.hasDispersion(); c++) {
            double share = (rows * given.mean(y[c]) + 0.5) / (rows + 1);
            Arrays.fill(eta[c], Math.log(family == Family.BINOMIAL ? share / (1 - share) : share));
        }
        return eta;
    }

    private double mean(double[][] eta, int output, int row) {
        if (outputs == 1) {
            double value = eta[0][row];
            return family.mean(family.isLogarithmic() ? Math.max(-LARGEST_LOG, Math.min(LARGEST_LOG, value)) : value);
        }
        double odds = 0;
        for (double[] other : eta) {
            odds += Math.exp(Math.min(2 * LARGEST_LOG, other[row] - eta[output][row]));
        }
        return 1 / odds;
    }

    private double variance(double mean) {
        return switch (family) {
            case GAUSSIAN -> 1;
            case POISSON -> Math.max(LEAST_VARIANCE, mean);
            case GAMMA -> mean * mean;
            case BINOMIAL, MULTINOMIAL -> Math.max(LEAST_VARIANCE, mean * (1 - mean));
        };
    }

    /** Linearises one output, with the others held as they are. */
    Working working(double[][] eta, int output) {
        Working working = new Working(new double[rows], new double[rows]);
        for (int i = 0; i < rows; i++) {
            double mean = mean(eta, output, i);
            double slope = family == Family.GAMMA ? mean : variance(mean);
            working.weights()[i] = weights[i] * slope * slope / variance(mean);
            working.response()[i] = eta[output][i] + (y[output][i] - mean) / slope;
        }
        return working;
    }

    /** Returns twice the negative log-likelihood, up to a constant and the dispersion. */
    double deviance(double[][] eta) {
        double sum = 0;
        for (int c = 0; c < outputs; c++) {
            for (int i = 0; i < rows; i++) {
                sum += outputs > 1 && y[c][i] == 0 ? 0 : weights[i] * deviance(y[c][i], mean(eta, c, i));
            }
        }
        return sum;
    }

    private double deviance(double label, double mean) {
        return switch (family) {
            case GAUSSIAN -> (label - mean) * (label - mean);
            case POISSON -> 2 * (mean - label + (label > 0 ? label * Math.log(label / mean) : 0));
            case GAMMA -> 2 * (label / mean - 1 - Math.log(label / mean));
            case BINOMIAL -> -2 * (label * Math.log(mean) + (1 - label) * Math.log1p(-mean));
            case MULTINOMIAL -> -2 * Math.log(mean);
        };
    }

    /** Lowers the weight of rows whose residual is wild, so that they do not steer the fit. It tells whether any weight changed. */
    boolean reweigh(double[][] eta, double dispersion) {
        double[] before = weights.clone();
        for (int i = 0; i < rows && family.hasDispersion(); i++) {
            double mean = mean(eta, 0, i);
            double square = (y[0][i] - mean) * (y[0][i] - mean) / variance(mean);
            weights[i] = given.tags().weight(i)
                    * Math.min(1, WILD * WILD * dispersion / Math.max(square, Double.MIN_NORMAL));
        }
        return !Arrays.equals(before, weights);
    }

    /** Returns what to add to {@code eta} so that the means average to the labels, which those weights upset. */
    double bias(double[][] eta) {
        if (!family.hasDispersion()) {
            return 0;
        }
        double means = given.mean(
                IntStream.range(0, rows).mapToDouble(i -> mean(eta, 0, i)).toArray());
        return family.isLogarithmic() ? -Math.log(means) : -means;
    }
}
