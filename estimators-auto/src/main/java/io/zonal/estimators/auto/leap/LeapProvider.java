package io.zonal.estimators.auto.leap;

import io.zonal.api.core.Unfolding;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.toolkit.plugin.CoreEstimatorProvider;

/** Provides {@link Leap}. */
public final class LeapProvider extends CoreEstimatorProvider {
    private static final Option<Integer> DEGREE =
            Option.integer("max-degree", "highest degree to search in each round", 4, 1, Unfolding.MAX_DEGREE);

    /** Describes the estimator. */
    public LeapProvider() {
        super(
                "leap",
                "several directions in rounds, each conditioning on those already found",
                Traits.of(Trait.AUTO_CANDIDATE, Trait.ADDS_DIRECTIONS, Trait.TAKES_WEIGHTS),
                DEGREE);
    }

    @Override
    public Estimator create(Options options) {
        return Leap.upTo(options.get(DEGREE), core());
    }
}
