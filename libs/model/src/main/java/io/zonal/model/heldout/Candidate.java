package io.zonal.model.heldout;

import io.zonal.api.Seeds;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Catalogue;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Spec;
import io.zonal.api.spi.Trait;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One estimator to try.
 *
 * @param degree its harmonic degree, or 0
 */
public record Candidate(String name, int degree, int highestRank, Estimator estimator) {
    private static final int FEWEST_ROWS = 1000;

    /** Lists the plugins that opt in, the lowest degrees first. */
    public static List<Candidate> in(Catalogue catalogue, Trait optedIn, int highestDegree) {
        return catalogue.estimators().all().stream()
                .filter(plugin -> plugin.traits().has(optedIn))
                .flatMap(plugin -> (plugin.traits().degrees().isEmpty()
                                ? Stream.of(0)
                                : plugin.traits().degrees().stream())
                        .filter(degree -> degree <= highestDegree)
                        .map(degree -> {
                            String spec = plugin.name() + (degree == 0 ? "" : ":degree=" + degree);
                            return new Candidate(
                                    spec,
                                    degree,
                                    plugin.traits().highestRank(),
                                    catalogue.estimators().create(Spec.parse(spec)));
                        }))
                .sorted(Comparator.comparingInt(Candidate::degree))
                .toList();
    }

    /** Returns the problem on as many of its rows as some work allows, unless that is too few. */
    Optional<Problem> within(double workLimit, Problem problem) {
        Samples all = problem.samples();
        Problem posed = problem;
        for (double share = 0.5; estimator.work(posed).orElse(0) > workLimit; share /= 2) {
            if (share * all.rows() < Math.max(FEWEST_ROWS, 10 * all.dimension())) {
                return Optional.empty();
            }
            posed = problem.withSamples(all.fold(Seeds.derive(problem.seed(), name), 0, share));
        }
        return Optional.of(posed.withSamples(posed.samples().cached()));
    }
}
