package io.zonal.estimators.sgd;

import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.toolkit.labels.HermiteLabels;
import io.zonal.toolkit.plugin.CoreEstimatorProvider;
import java.util.Optional;

/** Online SGD on {@code T(y) He_k(w . x)}, averaged over a sphere around {@code w}. */
public final class SmoothedSgdProvider extends CoreEstimatorProvider {
    private static final Option<Optional<Double>> LAMBDA = Option.real(
                    "lambda", "radius of the sphere that the loss is averaged over; auto is d^(1/4)", 0, 0, 1000)
            .orAuto();

    /** Describes the estimator. */
    public SmoothedSgdProvider() {
        super(
                "smoothed-sgd",
                "online SGD on a Hermite neuron, with a smoothed landscape",
                Traits.of(Trait.READS_IN_ORDER, Trait.REFINER).upToRank(1),
                HermiteLabels.DEGREE,
                LAMBDA,
                Settings.STARTS,
                Settings.STEP);
    }

    @Override
    public Estimator create(Options options) {
        Optional<Integer> degree = options.get(HermiteLabels.DEGREE);
        Optional<Double> lambda = options.get(LAMBDA);
        Settings settings = Settings.of(options);
        return problem -> {
            int d = problem.samples().dimension();
            Landscape neuron = Landscape.hermite(problem, HermiteLabels.degree(degree, problem), core().moments());
            Landscape smoothed = Smoothing.of(neuron, d, lambda.orElse(Math.pow(d, 0.25)));
            return new OnlineRun(problem, smoothed, settings, core().harmonics()).run();
        };
    }
}
