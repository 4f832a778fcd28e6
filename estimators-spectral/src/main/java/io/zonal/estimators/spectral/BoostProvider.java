package io.zonal.estimators.spectral;

import io.zonal.api.core.Unfolding;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.toolkit.plugin.CoreEstimatorProvider;
import java.util.Optional;

/** Provides {@link Boost}. */
public final class BoostProvider extends CoreEstimatorProvider {
    private static final int LOWEST = 3;
    private static final Option<Integer> DEGREE =
            Option.integer("degree", "degree of the harmonic", LOWEST, LOWEST, Unfolding.MAX_DEGREE);
    private static final Option<Optional<Integer>> STEPS = Option.integer(
                    "steps", "most steps; auto goes on until they settle, or takes log d on fresh rows", 1, 1, 1000)
            .orAuto();
    private static final Option<Boost.Rows> ROWS =
            Option.choice("rows", "whether each step reads all rows, or rows of its own", Boost.Rows.REUSED);

    /** Describes the estimator. */
    public BoostProvider() {
        super(
                "boost",
                "sharpens the direction before it by power iteration on a harmonic moment",
                Traits.of(Trait.EQUIVARIANT, Trait.REFINER, Trait.NEEDS_START, Trait.TAKES_WEIGHTS)
                        .harmonicAt(LOWEST, Unfolding.MAX_DEGREE)
                        .upToRank(1),
                DEGREE,
                STEPS,
                ROWS);
    }

    @Override
    public Estimator create(Options options) {
        return new Boost(options.get(DEGREE), options.get(STEPS), options.get(ROWS), core().harmonics());
    }
}
