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
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Provides {@link Auto}. */
public final class AutoProvider extends AbstractPlugin<Estimator> implements EstimatorProvider {
    private static final int BLIND_DEGREE = 4;
    private static final Option<Optional<Integer>> DEGREE = Option.integer(
                    "max-degree",
                    "highest degree to try; auto is 4, or 12 for a known link",
                    1,
                    1,
                    Unfolding.MAX_DEGREE)
            .orAuto();

    private Core core;
    private Catalogue catalogue;

    /** Describes the estimator. */
    public AutoProvider() {
        super("auto", "keeps what best predicts held-out rows, or follows the plan for a known link", DEGREE);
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
                .<Estimator>map(link -> new Planned(link, highest.orElse(Unfolding.MAX_DEGREE), catalogue))
                .orElseGet(() -> blind(highest.orElse(BLIND_DEGREE)))
                .estimate(problem);
    }

    private Estimator blind(int highest) {
        return new Auto(
                catalogue.estimators().all().stream()
                        .filter(plugin -> plugin.traits().has(Trait.AUTO_CANDIDATE))
                        .flatMap(plugin -> candidates(plugin, highest))
                        .sorted(Comparator.comparingInt(Auto.Candidate::degree))
                        .toList(),
                core);
    }

    private Stream<Auto.Candidate> candidates(Plugin<Estimator> plugin, int highest) {
        List<Integer> degrees = plugin.traits().degrees();
        return (degrees.isEmpty() ? Stream.of(0) : degrees.stream())
                .filter(degree -> degree <= highest)
                .map(degree -> {
                    Spec spec = Spec.parse(plugin.name() + (degree == 0 ? "" : ":degree=" + degree));
                    return new Auto.Candidate(
                            spec,
                            degree,
                            plugin.traits().highestRank(),
                            catalogue.estimators().create(spec));
                });
    }
}
