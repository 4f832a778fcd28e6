package io.zonal.estimators.auto;

import io.zonal.api.core.Unfolding;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Traits;
import io.zonal.model.heldout.Ladder;
import io.zonal.toolkit.CoreEstimatorProvider;
import io.zonal.toolkit.Refinement;
import io.zonal.toolkit.Responses;
import java.util.List;

/** Provides the estimator that climbs a {@link Ladder} up to the rank that is asked for. */
public final class LeapProvider extends CoreEstimatorProvider {
    private static final Option<Integer> DEGREE =
            Option.integer("max-degree", "highest degree to search in each round", 4, 1, Unfolding.MAX_DEGREE);

    /** A few seconds of one core, for each degree and round. */
    private static final double WORK_LIMIT = 1e11;

    /** Describes the estimator. */
    public LeapProvider() {
        super("leap", "several directions in rounds, each conditioning on those already found", Traits.of(), DEGREE);
    }

    @Override
    public Estimator create(Options options) {
        int highestDegree = options.get(DEGREE);
        return problem -> {
            Refinement refinement = new Refinement(problem, Responses.Kind.LAW, core());
            Ladder ladder = new Ladder(problem, refinement, highestDegree, WORK_LIMIT, core());
            for (int rank = 1; rank <= problem.rank(); rank++) {
                ladder.climb(List.of());
            }
            return Estimate.of(refinement.finish(ladder.at(problem.rank())));
        };
    }
}
