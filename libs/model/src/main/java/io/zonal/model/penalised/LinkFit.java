package io.zonal.model.penalised;

import io.zonal.api.Matrix;
import io.zonal.api.core.Core;
import io.zonal.model.Surface;
import java.util.List;
import java.util.stream.IntStream;

/** A smooth link, fitted to indices that stand still. Its radii and its variance are chosen by the evidence. */
final class LinkFit {
    /** The variance of a link grows about as this power of its radii, if its curvature stays the same. */
    private static final int POWER = 3;

    final KernelBasis basis;
    final KernelPrior prior;
    final Regression regression;
    final double[][] indices;

    private final Response response;
    private final Core core;

    private LinkFit(
            Response response,
            double[][] indices,
            KernelBasis basis,
            KernelPrior prior,
            double[][] start,
            double dispersion,
            Core core) {
        this.response = response;
        this.indices = indices;
        this.basis = basis;
        this.prior = prior;
        this.core = core;
        this.regression = new Regression(response, basis.at(indices), priors(), start, dispersion, core);
    }

    /** Prepares a fit, whose first step is linearised at some {@code eta}. */
    static LinkFit of(
            Response response,
            double[][] indices,
            KernelBasis basis,
            double variance,
            double[][] start,
            double dispersion,
            Core core) {
        return new LinkFit(
                response,
                indices,
                basis,
                new KernelPrior(basis.atCentres(), variance, core.algebra()),
                start,
                dispersion,
                core);
    }

    /** Prepares a fit with the usual radii. */
    static LinkFit first(Response response, double[][] indices, double[][] start, double dispersion, Core core) {
        Matrix radii = Matrix.of(1, indices.length, (i, a) -> KernelBasis.FIRST_RADIUS * Math.sqrt(indices.length));
        return of(response, indices, KernelBasis.placed(indices, radii), 1, start, dispersion, core);
    }

    List<Prior> priors() {
        return List.of(GroupPrior.vague(1 + indices.length), prior);
    }

    /** Prepares a fit to other indices, or in another basis, that goes on from this one. */
    LinkFit in(double[][] otherIndices, KernelBasis otherBasis, double varianceFactor) {
        return of(
                response,
                otherIndices,
                otherBasis,
                Prior.bounded(varianceFactor * prior.variance()),
                regression.eta,
                regression.dispersion,
                core);
    }

    /** Returns the fit, under the very same prior, to indices that have moved a little. */
    LinkFit movedTo(double[][] moved) {
        LinkFit fit = new LinkFit(response, moved, basis, prior, regression.eta, regression.dispersion, core);
        fit.regression.solveOnce();
        return fit;
    }

    LinkFit fit(int sweeps) {
        regression.fit(sweeps);
        return this;
    }

    /** Learns its variance at the {@code eta} that it was given, and returns minus twice the log evidence. */
    double cost() {
        List<Matrix> grams =
                IntStream.range(0, response.outputs).mapToObj(regression::gram).toList();
        if (grams.size() == 1) {
            regression.learnFrom(regression.solve(grams.get(0)));
        } else {
            grams.forEach(gram -> regression.solve(gram).note());
            prior.learn();
        }
        return grams.stream()
                .mapToDouble(gram -> regression.solve(gram).cost(response.rows, response.family.hasDispersion()))
                .sum();
    }

    /** Doubles or halves all radii together, and then perhaps each alone, where that raises the evidence. */
    LinkFit withBetterRadii(boolean oneByOne) {
        int rank = indices.length;
        LinkFit best = in(indices, basis, 1);
        double least = best.cost();
        for (int a = -1; a < (oneByOne && rank > 1 ? rank : 0); a++) {
            int index = a;
            for (double factor : new double[] {2, 0.5}) {
                LinkFit trial = best.in(
                        indices,
                        best.basis.stretched(other -> index < 0 || other == index, factor),
                        Math.pow(factor, index < 0 ? POWER : POWER / (double) rank));
                double cost = trial.cost();
                if (cost < least - 1) {
                    best = trial;
                    least = cost;
                    break;
                }
            }
        }
        return best;
    }

    /** Places the centres anew, for the present indices and radii. They are as many as a link of some rank has. */
    LinkFit placedAgain(int rankForCentres) {
        return in(indices, KernelBasis.placed(indices, basis.radii(), rankForCentres), 1);
    }

    Surface surface() {
        return new Surface(basis.centres(), basis.radii(), Matrix.ofRows(regression.coefficients));
    }
}
