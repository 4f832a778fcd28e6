package io.zonal.estimators.sgd;

import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.toolkit.labels.HermiteLabels;
import io.zonal.toolkit.plugin.CoreEstimatorProvider;
import java.util.Optional;

/** Online SGD on {@code T(y) He_k(w . x)}. */
public final class HermiteSgdProvider extends CoreEstimatorProvider {

    /** Describes the estimator. */
    public HermiteSgdProvider() {
        super(
                "hermite-sgd",
                "online SGD on a Hermite neuron, from many starts",
                Traits.of(Trait.READS_IN_ORDER, Trait.REFINER).upToRank(1),
                HermiteLabels.DEGREE,
                Settings.STARTS,
                Settings.STEP);
    }

    @Override
    public Estimator create(Options options) {
        Optional<Integer> degree = options.get(HermiteLabels.DEGREE);
        Settings settings = Settings.of(options);
        return problem -> {
            Landscape neuron = Landscape.hermite(problem, HermiteLabels.degree(degree, problem), core().moments());
            return new OnlineRun(problem, neuron, settings, core().harmonics()).run();
        };
    }
}
