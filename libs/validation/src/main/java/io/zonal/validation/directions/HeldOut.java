package io.zonal.validation.directions;

import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.data.Samples;
import io.zonal.api.data.Subsample;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.dependence.RowGroups;
import io.zonal.toolkit.smoothing.Refinement;
import io.zonal.toolkit.smoothing.Responses;
import io.zonal.toolkit.smoothing.Smoother;
import java.util.Arrays;

/**
 * The scorer of one fold: it judges, on that fold, smoothers that were fitted to the others. The score is the squared error
 * of the label's distribution function at some knots, or of the class probabilities. That sees any change in the law of
 * the label, where the squared error of the label sees only its mean.
 */
public final class HeldOut {
    /** The one-sided 1% point of the normal law. */
    public static final double CONVINCING = 2.33;

    /** With this many, the standard error of a gain is far below any gain that matters. */
    static final int MOST_TESTING_ROWS = 30_000;

    private final int fold;
    private final Problem training;
    private final Refinement refinement;
    private final Subsample testing;
    private final RowGroups groups;

    /** Takes 1 and the responses to the probabilities that are scored. */
    private final Matrix toProbabilities;

    private final double[] overall;
    private final double[][] outcomes;
    private final double spread;

    /** Holds out one of the folds. */
    public HeldOut(Problem problem, int fold, Core core) {
        Splitter.Parts parts = Splitter.split(problem.samples(), fold, problem.seed());
        Samples rest = parts.training();

        this.fold = fold;
        this.refinement = new Refinement(problem.withSamples(rest), Responses.Kind.LAW, core);
        this.training = problem.withSamples(rest.rows() == refinement.rows().rows() ? refinement.rows() : rest);
        this.testing = parts.held().subsample(MOST_TESTING_ROWS, problem.seed());
        int[] copies = IdenticalRows.groups(testing);
        this.groups = RowGroups.of(testing.tags(), copies.length, row -> copies[row]);
        Responses responses = refinement.responses();
        Matrix shares = responses.toShares(core.algebra());
        this.toProbabilities = problem.classes() > 0
                ? shares
                : Matrix.of(shares.rows() - 1, shares.rows(), (k, j) -> j <= k ? 1 : 0)
                        .times(shares);
        this.overall = toProbabilities.column(0);
        this.outcomes = Arrays.stream(testing.labels().column(0))
                .mapToObj(label -> {
                    double[] values = new double[responses.size()];
                    responses.evaluate(label, values);
                    return departure(values);
                })
                .toArray(double[][]::new);
        this.spread = groups.mean(Arrays.stream(outcomes)
                        .mapToDouble(o -> Vectors.dot(o, o))
                        .toArray())
                + 1e-12;
    }

    /** Returns the problem on the other folds. */
    public Problem training() {
        return training;
    }

    /** Returns the number of the fold, from 0. */
    public int fold() {
        return fold;
    }

    /** Returns how many pieces of evidence the fold holds. */
    int groups() {
        return groups.count();
    }

    /** Returns the working rows of the other folds, with their smoothers. */
    public Refinement refinement() {
        return refinement;
    }

    /** Scores the best smoother along some directions. */
    public Score score(Subspace subspace) {
        return score(refinement.smoothers().best(subspace).smoother());
    }

    Score score(Smoother smoother) {
        Matrix indices = testing.indices(smoother.axes());
        double[][] forecasts = new double[outcomes.length][];
        Arrays.setAll(forecasts, i -> departure(smoother.predict(indices.row(i))));
        return Score.of(
                Matrix.ofRows(forecasts).transpose().toArray(),
                Matrix.ofRows(outcomes).transpose().toArray(),
                spread,
                groups);
    }

    private double[] departure(double[] responses) {
        double[] probabilities = toProbabilities.times(Doubles.concat(new double[] {1}, responses));
        Arrays.setAll(probabilities, k -> Math.max(0, Math.min(1, probabilities[k])) - overall[k]);
        return probabilities;
    }
}
