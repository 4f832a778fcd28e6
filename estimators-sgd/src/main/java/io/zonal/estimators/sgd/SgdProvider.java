package io.zonal.estimators.sgd;

import io.zonal.api.core.Unfolding;
import io.zonal.api.core.Walkers;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.toolkit.plugin.CoreEstimatorProvider;
import java.util.List;

/** Online SGD on {@code T(y, r) Q_l(w . z)}. */
public final class SgdProvider extends CoreEstimatorProvider {
    private static final Option<Integer> DEGREE =
            Option.integer("degree", "degree of the harmonic", 3, 1, Unfolding.MAX_DEGREE);
    private static final Option<Loss> LOSS = Option.choice(
            "loss", "-T Q, or (T - Q)^2, which has the same mean gradient and more noise", Loss.CORRELATION);

    private enum Loss {
        CORRELATION,
        SQUARED
    }

    /** Describes the estimator. */
    public SgdProvider() {
        super(
                "sgd",
                "online SGD on one harmonic, from many starts",
                Traits.of(Trait.READS_IN_ORDER, Trait.REFINER, Trait.RUNTIME_OPTIMAL)
                        .harmonicAt(1, Unfolding.MAX_DEGREE)
                        .upToRank(1),
                DEGREE,
                LOSS,
                Settings.STARTS,
                Settings.STEP);
    }

    @Override
    public Estimator create(Options options) {
        int degree = options.get(DEGREE);
        Walkers.Objective objective = new Walkers.Objective(List.of(degree), options.get(LOSS) == Loss.SQUARED);
        Settings settings = Settings.of(options);
        return problem -> new OnlineRun(
                        problem, Landscape.fixed(problem.transformed(degree), objective), settings, core().harmonics())
                .run();
    }
}
