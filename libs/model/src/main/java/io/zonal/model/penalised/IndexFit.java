package io.zonal.model.penalised;

import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.ComputedColumns;
import io.zonal.toolkit.Symmetric;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Fits indices, their curves and their link together, for one output. Each step solves for all of them in the
 * linearised model, learns the priors from that, and fits the link again where the indices have moved.
 */
final class IndexFit {
    /** The link can undo any mixing of the indices, so that is forbidden by a penalty this much stiffer than the data. */
    private static final double STIFF = 1e3;

    /** The linearisation does not hold further than this many standard deviations of an index. */
    private static final double LONGEST_STEP = 0.6;

    /** A step that gains less than this share of the deviance is the last. */
    private static final double SETTLED = 0.003;

    /** A column that the additive fit hardly used starts this straight, as a share of a usual column's weight. */
    private static final double STRAIGHT_START = 0.3;

    /** Bends of this variance are about a third of their term. */
    private static final double FIRST_BEND_VARIANCE = 0.2;

    private final Training training;
    private final List<GroupPrior> weightPriors;
    private final GroupPrior bendPrior;
    private Indices indices;
    private LinkFit link;

    private IndexFit(
            Training training, Indices indices, List<GroupPrior> weightPriors, GroupPrior bendPrior, LinkFit link) {
        this.training = training;
        this.indices = indices;
        this.weightPriors = weightPriors.stream()
                .map(prior -> prior.scaled(1, AdditiveFit.PULL))
                .collect(Collectors.toList());
        this.bendPrior = bendPrior.scaled(1, AdditiveFit.CURVE_PULL);
        this.link = link;
    }

    /** Starts with the one index that an additive fit gives. */
    static IndexFit from(AdditiveFit start, Training training) {
        TermValues values = training.values();
        double[] weights = start.straightWeights(0);
        double[][] bends = start.bendWeights(0);
        double[] straightness = new double[weights.length];
        Arrays.fill(straightness, 1);
        for (int c = 0; c < bends.length; c++) {
            int t = values.terms.curved.get(c).term();
            straightness[t] =
                    weights[t] + Math.copySign(STRAIGHT_START * Math.sqrt(start.straightPrior.shared()), weights[t]);
            weights[t] = 1;
        }
        Indices rough = new Indices(values, Matrix.ofRows(weights), straightness, bends);
        double factor =
                Indices.whitener(rough.values, training.core().algebra()).get(0, 0);
        Indices indices = rough.with(rough.weights.times(factor));
        double usual = Vectors.dot(indices.weights.row(0), indices.weights.row(0)) / weights.length;
        return new IndexFit(
                training,
                indices,
                List.of(
                        bends.length == 0
                                ? start.straightPrior.scaled(factor * factor, 0)
                                : new GroupPrior(values.terms.groups(), Prior.bounded(usual), 0)),
                new GroupPrior(bends.length == 0 ? new int[0] : values.terms.curveOfBends(), FIRST_BEND_VARIANCE, 0),
                LinkFit.first(
                                training.response(),
                                indices.values,
                                start.regression.eta,
                                start.regression.dispersion,
                                training.core())
                        .fit(2));
    }

    /** Returns the same fit with one more index, which is the best of some proposals, unless there is no room for one. */
    Optional<IndexFit> grown(Optional<double[][]> hints) {
        int rank = indices.rank();
        double usual =
                weightPriors.stream().mapToDouble(GroupPrior::shared).max().orElseThrow();
        Matrix radii = Matrix.of(
                1,
                rank + 1,
                (i, a) -> a < rank
                        ? link.basis.radii().get(0, a)
                        : Doubles.min(link.basis.radii().row(0)) * 2);
        Optional<IndexFit> best = Optional.empty();
        double least = Double.POSITIVE_INFINITY;
        for (double[] direction : new NextDirection(training, indices, link, usual).proposals(hints)) {
            Indices more = indices.with(indices.weights.above(Matrix.ofRows(direction)));
            LinkFit trial = link.in(more.values, KernelBasis.placed(more.values, radii), 1);
            double cost = trial.cost();
            if (cost < least) {
                least = cost;
                GroupPrior prior = new GroupPrior(
                        training.values().terms.groups(),
                        Prior.bounded(Vectors.dot(direction, direction) / direction.length),
                        0);
                best = Optional.of(new IndexFit(
                        training,
                        more,
                        Stream.concat(weightPriors.stream(), Stream.of(prior)).toList(),
                        bendPrior,
                        trial));
            }
        }
        best.ifPresent(fit -> fit.link.fit(1));
        return best;
    }

    /** Returns the same fit on other rows, to go on from. */
    IndexFit on(Training other) {
        Indices moved = indices.on(other.values());
        double[][] eta = {
            other.core()
                    .regressions()
                    .combination(link.basis.at(moved.values), link.regression.coefficients[0], other.response().rows)
        };
        Response before = training.response();
        Arrays.setAll(
                eta[0],
                i -> (before.offset + before.scale * eta[0][i] - other.response().offset) / other.response().scale);
        return new IndexFit(
                other,
                moved,
                weightPriors,
                bendPrior,
                LinkFit.of(
                                other.response(),
                                moved.values,
                                KernelBasis.placed(moved.values, link.basis.radii()),
                                link.prior.variance(),
                                eta,
                                link.regression.dispersion,
                                other.core())
                        .fit(2));
    }

    /** Takes up to so many steps, and tunes the radii early and late. */
    IndexFit descend(int steps) {
        for (int round = 0; round < 2; round++) {
            for (int step = 0; step < (round == 0 ? 2 : steps - 2) && step(); step++) {
                whiten();
            }
            whiten();
            link = link.placedAgain(rank()).withBetterRadii(round == 0).fit(2);
        }
        return this;
    }

    /** Returns whether it gained much. */
    private boolean step() {
        Response response = training.response();
        double[][] slopes = link.basis.slopes(indices.values, link.regression.coefficients[0]);
        List<Prior> priors = new ArrayList<>(weightPriors);
        priors.add(bendPrior);
        priors.addAll(link.priors());
        Matrix gram = linearised(slopes, response.working(link.regression.eta, 0));
        Regression joint = new Regression(
                response, Designs.constant(), priors, link.regression.eta, link.regression.dispersion, training.core());
        joint.learnFrom(joint.solve(gram));
        link.regression.dispersion = joint.dispersion;
        double[] goal = joint.solve(gram).coefficients();

        double before = objective(indices, link);
        double deviance = response.deviance(link.regression.eta);
        double length = Math.min(1, LONGEST_STEP / distance(towards(goal, 1)));
        for (int tries = 0; tries < 3; tries++, length /= 3) {
            Indices moved = towards(goal, length);
            LinkFit again = link.movedTo(moved.values);
            double after = objective(moved, again);
            if (after < before) {
                indices = moved;
                link = again;
                response.reweigh(link.regression.eta, joint.dispersion);
                return before - after > SETTLED * deviance;
            }
        }
        return false;
    }

    /** Returns the products of the derivatives in the weights, the bends and the link, and of the response that they are to fit. */
    private Matrix linearised(double[][] slopes, Response.Working working) {
        int rank = indices.rank();
        TermValues values = training.values();
        double[] response = working.response();
        List<ComputedColumns> columns = new ArrayList<>();
        for (int a = 0; a < rank; a++) {
            double[] slope = slopes[a];
            double[] index = indices.values[a];
            columns.add(Designs.times(Designs.stored(indices.shaped), term -> slope));
            Arrays.setAll(response, i -> response[i] + slope[i] * index[i]);
        }
        double[][] inTerm = slopesInTerms(slopes);
        for (int c = 0; c < inTerm.length; c++) {
            double[] bent = values.bent(c, indices.bends[c]);
            double[] slope = inTerm[c];
            Arrays.setAll(response, i -> response[i] + slope[i] * bent[i]);
        }
        if (inTerm.length > 0) {
            int[] curveOf = values.terms.curveOfBends();
            columns.add(Designs.times(values.bends(), bend -> inTerm[curveOf[bend]]));
        }
        columns.add(link.basis.at(indices.values));
        columns.add(Designs.stored(response));
        return stiffened(training.core().regressions().gram(Designs.joined(columns), working.weights()));
    }

    /** Returns the slope of {@code eta} in each curved term, at each row, from its slopes in the indices. */
    private double[][] slopesInTerms(double[][] slopes) {
        TermValues values = training.values();
        double[][] inTerm = new double[indices.bends.length][values.rows];
        for (int c = 0; c < inTerm.length; c++) {
            for (int a = 0; a < slopes.length; a++) {
                Vectors.addScaled(
                        inTerm[c],
                        indices.weights.get(a, values.terms.curved.get(c).term()),
                        slopes[a]);
            }
        }
        return inTerm;
    }

    /** Adds observations which say that the mean product of each new index with each old one stays as it is. */
    private Matrix stiffened(Matrix gram) {
        int terms = indices.shaped.length;
        int last = gram.rows() - 1;
        double[][] rows = gram.toArray();
        double stiffness = STIFF
                * (IntStream.range(0, indices.rank() * terms)
                                        .mapToDouble(k -> rows[k][k])
                                        .sum()
                                / terms
                        + training.response().rows * link.regression.dispersion);
        for (double[] old : indices.values) {
            double[] products = indices.productsWith(old);
            for (int a = 0; a < indices.rank(); a++) {
                double value = Vectors.dot(products, indices.weights.row(a));
                for (int s = 0; s < terms; s++) {
                    for (int t = 0; t < terms; t++) {
                        rows[a * terms + s][a * terms + t] += stiffness * products[s] * products[t];
                    }
                    rows[last][a * terms + s] += stiffness * products[s] * value;
                }
                rows[last][last] += stiffness * value * value;
            }
        }
        return Matrix.ofRows(rows);
    }

    private Indices towards(double[] goal, double length) {
        int terms = indices.shaped.length;
        double[][] bends =
                indices.bends.length == 0 ? indices.bends : training.values().byCurve(goal, indices.rank() * terms);
        for (int c = 0; c < bends.length; c++) {
            bends[c] = Vectors.scaled(length, bends[c]);
            Vectors.addScaled(bends[c], 1 - length, indices.bends[c]);
        }
        return indices.with(
                Matrix.of(
                        indices.rank(),
                        terms,
                        (a, t) -> (1 - length) * indices.weights.get(a, t) + length * goal[a * terms + t]),
                bends);
    }

    private double distance(Indices other) {
        return IntStream.range(0, indices.rank())
                .mapToDouble(a -> {
                    double[] difference = other.values[a].clone();
                    Vectors.addScaled(difference, -1, indices.values[a]);
                    return Vectors.norm(difference) / Math.sqrt(difference.length);
                })
                .max()
                .orElseThrow();
    }

    private double objective(Indices some, LinkFit their) {
        double penalty = bendPrior.penalty(Doubles.concat(some.bends), 0)
                + IntStream.range(0, some.rank())
                        .mapToDouble(a -> weightPriors.get(a).penalty(some.weights.row(a), 0))
                        .sum();
        return their.regression.objective(0) + their.regression.dispersion * penalty;
    }

    /** The centres move along, so the link changes little. */
    private void whiten() {
        Matrix whitener = Indices.whitener(indices.values, training.core().algebra());
        if (Symmetric.sumOfSquares(whitener.plusDiagonal(-1)) > 0.01) {
            indices = indices.with(whitener.times(indices.weights));
            link = link.in(
                    indices.values, new KernelBasis(link.basis.centres().times(whitener), link.basis.radii()), 1);
            link.regression.solveOnce();
        }
    }

    int rank() {
        return indices.rank();
    }

    Shape shape() {
        double[][] inTerm = slopesInTerms(link.basis.slopes(indices.values, link.regression.coefficients[0]));
        double[] weights = training.response().working(link.regression.eta, 0).weights();
        double[] squares = new double[inTerm.length];
        for (int c = 0; c < squares.length; c++) {
            double[] slope = inTerm[c];
            double[] bent = training.values().bent(c, indices.bends[c]);
            Arrays.setAll(bent, i -> slope[i] * bent[i]);
            squares[c] = Straightening.squares(bent, weights);
        }
        return new Shape(Straightening.of(indices.sums(), squares, link.regression.dispersion), link.surface());
    }
}
