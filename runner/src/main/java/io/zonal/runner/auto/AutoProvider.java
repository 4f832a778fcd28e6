package io.zonal.runner.auto;

import io.zonal.api.core.Core;
import io.zonal.api.core.Unfolding;
import io.zonal.api.spi.Catalogue;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.EstimatorProvider;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Plugin;
import io.zonal.api.spi.Spec;
import io.zonal.api.spi.Trait;
import io.zonal.toolkit.AbstractPlugin;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;

/** Provides {@link Auto}. */
public final class AutoProvider extends AbstractPlugin<Estimator> implements EstimatorProvider {
    private static final Option<Integer> DEGREE =
            Option.integer("max-degree", "highest degree to try", 4, 1, Unfolding.MAX_DEGREE);

    private Core core;
    private Catalogue catalogue;

    /** Describes the estimator. */
    public AutoProvider() {
        super("auto", "tries each degree, and keeps the directions that best predict held-out rows", DEGREE);
    }

    /** Receives the core and the other plugins. */
    @Inject
    public void wire(Core core, Catalogue catalogue) {
        this.core = core;
        this.catalogue = catalogue;
    }

    @Override
    public Estimator create(Options options) {
        List<Auto.Candidate> candidates = new ArrayList<>();
        for (int degree = 1; degree <= options.get(DEGREE); degree++) {
            for (Plugin<Estimator> plugin : catalogue.estimators().all()) {
                if (plugin.traits().has(Trait.AUTO_CANDIDATE)
                        && plugin.traits().degrees().contains(degree)) {
                    Spec spec = Spec.parse(plugin.name() + ":degree=" + degree);
                    candidates.add(new Auto.Candidate(
                            spec, degree, catalogue.estimators().create(spec)));
                }
            }
        }
        return new Auto(List.copyOf(candidates), core);
    }
}
