package io.zonal.estimators.auto;

import io.zonal.api.core.Core;
import io.zonal.api.core.Unfolding;
import io.zonal.api.spi.Catalogue;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.EstimatorProvider;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.toolkit.plugin.AbstractPlugin;
import io.zonal.validation.Signal;
import io.zonal.validation.directions.Validation;
import jakarta.inject.Inject;
import java.util.Optional;

/** Provides {@link Auto}, or for a known link {@link Planned}. */
public final class AutoProvider extends AbstractPlugin<Estimator> implements EstimatorProvider {
    private static final Option<Optional<Integer>> DEGREE = Option.integer(
                    "max-degree",
                    "highest degree to try; auto is 4, then 6 if that finds nothing, or 12 for a known link",
                    1,
                    1,
                    Unfolding.MAX_DEGREE)
            .orAuto();

    private static final Option<Optional<Integer>> RANK = Option.integer(
                    "max-rank",
                    "most directions to try, unless the rank is given; auto is 8, or one less than the classes",
                    Validation.HIGHEST_RANK,
                    1,
                    12)
            .orAuto();
    private static final Option<Double> LEVEL =
            Option.real("level", "chance of reporting a direction where there is none", Signal.LEVEL, 1e-9, 0.4);

    private Core core;
    private Catalogue catalogue;

    /** Describes the estimator. */
    public AutoProvider() {
        super("auto", "keeps what best predicts held-out rows, or does best with a known link", DEGREE, RANK, LEVEL);
    }

    @Override
    public Traits traits() {
        return Traits.of(Trait.CHOOSES_RANK, Trait.PROPOSES_STARTS, Trait.HANDLES_FILLED_GAPS, Trait.TAKES_WEIGHTS);
    }

    /** Receives the core and the other plugins. */
    @Inject
    public void wire(Core core, Catalogue catalogue) {
        this.core = core;
        this.catalogue = catalogue;
    }

    @Override
    public Estimator create(Options options) {
        Optional<Integer> highest = options.get(DEGREE);
        return problem -> problem.link()
                .<Estimator>map(link -> new Planned(link, highest.orElse(Unfolding.MAX_DEGREE), catalogue, core))
                .orElseGet(() -> new Auto(highest, options.get(RANK), options.get(LEVEL), catalogue, core))
                .estimate(problem);
    }
}
