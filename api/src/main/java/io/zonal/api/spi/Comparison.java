package io.zonal.api.spi;

import io.zonal.api.Subspace;
import java.util.List;
import java.util.Optional;

/**
 * What an estimator that compared directions on held-out rows passes on, so that a model can be fitted and tested on the same folds.
 *
 * @param trials what was compared
 * @param byFold the winner's directions without each of the first fifths of the rows, as {@link io.zonal.api.data.Samples#fold} deals them under the problem's seed
 * @param further more directions, which it saw but could not confirm. They are taken if the model predicts better along them
 * @param limits those of the model, if the estimator only {@linkplain Trait#PROPOSES_STARTS proposes starts}
 */
public record Comparison(
        List<Trial> trials, List<Subspace> byFold, Optional<Estimate> further, Optional<Limits> limits) {
    /** That of an estimator that held no rows out. */
    public static final Comparison NONE = of(List.of(), List.of());

    /**
     * What the user allows a model.
     *
     * @param highestRank the most directions
     * @param level the chance of reporting a direction where there is none
     */
    public record Limits(int highestRank, double level) {}

    /** Copies the lists. */
    public Comparison {
        trials = List.copyOf(trials);
        byFold = List.copyOf(byFold);
    }

    /** Returns one without further directions or limits. */
    public static Comparison of(List<Trial> trials, List<Subspace> byFold) {
        return new Comparison(trials, byFold, Optional.empty(), Optional.empty());
    }

    /** Adds the further directions. */
    public Comparison withFurther(Estimate more) {
        return new Comparison(trials, byFold, Optional.of(more), limits);
    }

    /** Adds the limits. */
    public Comparison withLimits(Limits allowed) {
        return new Comparison(trials, byFold, further, Optional.of(allowed));
    }
}
