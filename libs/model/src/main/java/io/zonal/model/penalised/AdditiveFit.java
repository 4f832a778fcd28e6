package io.zonal.model.penalised;

import io.zonal.api.Matrix;
import io.zonal.api.core.ComputedColumns;
import io.zonal.model.Sums;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;

/** A sum of straight terms, and perhaps of a curve for each number: one sum for each output. */
final class AdditiveFit {
    /** A column's own variance rests on few coefficients, so the shared one counts for this many. */
    static final double PULL = 2;

    /** A curve has more coefficients to speak for itself. */
    static final double CURVE_PULL = 1.5;

    /** Newton steps and variances have settled by then, to well within the noise. */
    private static final int SWEEPS = 8;

    /** Classes are updated in turn, which converges more slowly. */
    private static final int SWEEPS_OF_CLASSES = 12;

    /** The variances, as powers of ten, among which the evidence may have more than one peak. */
    private static final int LEAST_POWER = -5;

    private static final int HIGHEST_POWER = 6;

    final Regression regression;
    final GroupPrior straightPrior;
    final Optional<GroupPrior> curvePrior;

    private final Training training;

    private AdditiveFit(
            Training training, GroupPrior straight, Optional<GroupPrior> curves, double[][] start, double dispersion) {
        this.training = training;
        this.straightPrior = straight;
        this.curvePrior = curves;
        List<ComputedColumns> columns =
                new ArrayList<>(List.of(Designs.constant(), Designs.stored(training.values().straight)));
        List<Prior> priors = new ArrayList<>(List.of(GroupPrior.vague(1), straight));
        curves.ifPresent(prior -> {
            columns.add(training.values().bends());
            priors.add(prior);
        });
        this.regression = new Regression(
                training.response(), Designs.joined(columns), priors, start, dispersion, training.core());
    }

    /** Fits the straight terms under one penalty: ridge regression. */
    static AdditiveFit ridge(Training training) {
        DoubleFunction<AdditiveFit> withVariance = variance -> new AdditiveFit(
                training,
                new GroupPrior(training.values().terms.groups(), variance, Double.POSITIVE_INFINITY),
                Optional.empty(),
                training.response().start(),
                1);
        AdditiveFit best = withVariance.apply(1);
        if (training.response().family.hasDispersion()) {
            Matrix gram = best.regression.gram(0);
            double least = Double.POSITIVE_INFINITY;
            for (int power = LEAST_POWER; power <= HIGHEST_POWER; power++) {
                AdditiveFit trial = withVariance.apply(Math.pow(10, power));
                double cost = trial.regression.solve(gram).cost(training.response().rows, true);
                best = cost < least ? trial : best;
                least = Math.min(least, cost);
            }
        }
        return best.fitted();
    }

    /** Goes on from this fit, with a penalty for each column. */
    AdditiveFit byColumn(boolean withCurves) {
        int[] curves = training.values().terms.curveOfBends();
        double variance = Math.min(straightPrior.shared(), 1.0 / training.values().straight.length);
        return new AdditiveFit(
                        training,
                        straightPrior.scaled(1, PULL),
                        withCurves ? Optional.of(new GroupPrior(curves, variance, CURVE_PULL)) : Optional.empty(),
                        regression.eta,
                        regression.dispersion)
                .fitted();
    }

    private AdditiveFit fitted() {
        regression.fit(training.response().outputs > 1 ? SWEEPS_OF_CLASSES : SWEEPS);
        return this;
    }

    double[] straightWeights(int output) {
        return Arrays.copyOfRange(regression.coefficients[output], 1, 1 + straightPrior.size());
    }

    /** Returns the weights of each curve's bends; none if it has no curves. */
    double[][] bendWeights(int output) {
        return curvePrior.isEmpty()
                ? new double[0][]
                : training.values().byCurve(regression.coefficients[output], 1 + straightPrior.size());
    }

    /** Returns {@code eta}, in the units in which it was fitted. */
    Sums sums() {
        int outputs = training.response().outputs;
        List<double[][]> bends =
                IntStream.range(0, outputs).mapToObj(this::bendWeights).toList();
        double[] squares = new double[bends.get(0).length];
        for (int output = 0; output < outputs && squares.length > 0; output++) {
            double[] weights =
                    training.response().working(regression.eta, output).weights();
            for (int c = 0; c < squares.length; c++) {
                squares[c] += Straightening.squares(training.values().bent(c, bends.get(output)[c]), weights) / outputs;
            }
        }
        Sums whole = training.values()
                .terms
                .sums(
                        Matrix.ofRows(IntStream.range(0, outputs)
                                .mapToObj(this::straightWeights)
                                .toArray(double[][]::new)),
                        IntStream.range(0, bends.get(0).length)
                                .mapToObj(c -> Matrix.ofRows(bends.stream()
                                        .map(ofOutput -> ofOutput[c])
                                        .toArray(double[][]::new)))
                                .toList())
                .shifted(Arrays.stream(regression.coefficients)
                        .mapToDouble(row -> row[0])
                        .toArray());
        return Straightening.of(whole, squares, regression.dispersion);
    }
}
