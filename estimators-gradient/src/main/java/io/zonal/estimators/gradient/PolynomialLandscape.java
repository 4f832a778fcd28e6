package io.zonal.estimators.gradient;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.core.Eigenpairs;
import io.zonal.api.core.Spread;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Estimate;
import io.zonal.toolkit.polynomials.Counting;
import java.util.List;
import java.util.stream.IntStream;

/** The loss of the best polynomial of some directions, as a function on the Grassmannian. */
final class PolynomialLandscape {
    private static final int MOST_FEATURES = 2000;
    private static final int MOST_HALVINGS = 12;

    private final Samples samples;
    private final List<List<Integer>> terms;
    private final HermiteFeatures features;
    private final double ridge;
    private final Core core;

    /** Orthonormal directions, and their polynomial. */
    record Point(Subspace directions, Ridge link) {}

    /** Takes a standardised label. The penalty on a coefficient is {@code ridge} times its degree. */
    PolynomialLandscape(Samples samples, int rank, int degree, double ridge, Core core) {
        if (Counting.monomials(rank + 1, degree) > MOST_FEATURES) {
            throw new BadInputException("degree " + degree + " at rank " + rank + " takes more than " + MOST_FEATURES
                    + " terms; lower the option 'degree'");
        }
        this.samples = samples;
        this.terms = IntStream.rangeClosed(1, degree)
                .boxed()
                .flatMap(k -> HermiteFeatures.ofDegree(rank, k))
                .toList();
        this.features = new HermiteFeatures(terms);
        this.ridge = ridge;
        this.core = core;
    }

    Point at(Subspace directions) {
        Spread spread = core.moments().ofLabels(features.tabulate(samples.withIndices(directions.basis())));
        return new Point(directions, Ridge.fit(spread, f -> ridge * terms.get(f).size(), core.algebra()));
    }

    /** Returns minus half the gradient of the loss: the mean of {@code residual * grad p * x'}, off the directions. */
    Matrix descent(Point point) {
        Matrix basis = point.directions().basis();
        Matrix pull = core.moments().cross(slopes(point, true));
        return pull.plus(pull.times(basis.transpose()).times(basis).times(-1));
    }

    /** Returns the mean outer product of the polynomial's gradient. */
    Matrix steepness(Point point) {
        Spread spread = core.moments().ofLabels(slopes(point, false));
        Matrix mean = Matrix.ofRows(spread.mean());
        return spread.covariance().plus(mean.transpose().times(mean));
    }

    private Samples slopes(Point point, boolean timesResidual) {
        HermiteFeatures basis = features;
        double[] coefficients = point.link().slopes().row(0);
        double intercept = point.link().intercept();
        return basis.withTable(samples.withIndices(point.directions().basis()))
                .withLabels(point.directions().rank(), (labels, radius, result) -> {
                    double residual = labels[0] - intercept - basis.evaluate(coefficients, labels, result);
                    for (int a = 0; timesResidual && a < result.length; a++) {
                        result[a] *= residual;
                    }
                });
    }

    /** Takes a step, halved until it lowers the loss, or stays. */
    Point step(Point from, Matrix move) {
        for (int k = 0; k < MOST_HALVINGS; k++) {
            Point next = at(Subspace.spanning(from.directions().basis().plus(move.times(Math.pow(0.5, k)))));
            if (next.link().loss() < from.link().loss()) {
                return next;
            }
        }
        return from;
    }

    /** Returns the directions, the steepest first. */
    Estimate estimate(Point point) {
        Eigenpairs pairs = core.algebra().eigen(steepness(point));
        return Estimate.of(Subspace.spanning(
                        pairs.vectors().times(point.directions().basis())))
                .withEigenvalues(pairs.values());
    }
}
