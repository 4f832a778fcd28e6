package io.zonal.estimators.auto;

import io.zonal.api.BadInputException;
import io.zonal.api.spi.Catalogue;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Plugin;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Spec;
import io.zonal.api.spi.Trait;
import io.zonal.toolkit.chains.ChainStep;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The source of candidates: the plugins that opt in, each in the roles that its traits give it.
 *
 * @param starters those that find directions, the lowest degrees first, and last those that add to the rank below
 * @param refiners those that go on from the starters' directions
 * @param reserves those of high degree, for one direction that the starters did not find
 */
record Candidates(List<Candidate> starters, List<Candidate> refiners, List<Candidate> reserves) {
    private static final String MAX_DEGREE = "max-degree";

    /** Takes the plugins with a trait that need neither a known link nor a function to query, and that take any weights. */
    static Candidates in(Catalogue catalogue, Trait optedIn, int highestDegree, boolean hasWeights) {
        List<Candidate> all = catalogue.estimators().all().stream()
                .filter(plugin -> plugin.traits().has(optedIn)
                        && (!hasWeights || plugin.traits().has(Trait.TAKES_WEIGHTS)))
                .flatMap(plugin -> degrees(plugin)
                        .filter(degree -> degree <= highestDegree)
                        .map(degree -> candidate(plugin, degree, highestDegree, catalogue)))
                .filter(candidate -> !candidate.step().has(Trait.NEEDS_LINK)
                        && !candidate.step().has(Trait.NEEDS_GRADIENTS)
                        && !candidate.step().has(Trait.NEEDS_ORACLE))
                .sorted(Comparator.comparing(Candidate::addsDirections).thenComparingInt(Candidate::degree))
                .toList();
        return new Candidates(
                all.stream()
                        .filter(candidate ->
                                candidate.addsDirections() || !candidate.step().has(Trait.NEEDS_START))
                        .toList(),
                all.stream()
                        .filter(candidate -> candidate.step().has(Trait.REFINER))
                        .toList(),
                List.of());
    }

    /** Keeps the starters that suit a problem, and makes reserves of those above a degree. */
    Candidates suiting(Problem problem, int usualDegree) {
        Map<Boolean, List<Candidate>> byUse = starters.stream()
                .filter(starter -> starter.step().suits(problem))
                .collect(Collectors.partitioningBy(starter -> starter.degree() > usualDegree));
        return new Candidates(byUse.getOrDefault(false, List.of()), refiners, byUse.getOrDefault(true, List.of()));
    }

    private static Stream<Integer> degrees(Plugin<Estimator> plugin) {
        return plugin.traits().degrees().isEmpty() ? Stream.of(0) : plugin.traits().degrees().stream();
    }

    private static Candidate candidate(Plugin<Estimator> plugin, int degree, int highestDegree, Catalogue catalogue) {
        Spec named = Spec.parse(plugin.name() + (degree == 0 ? "" : ":degree=" + degree));
        Spec spec = plugin.options().stream().anyMatch(option -> option.name().equals(MAX_DEGREE))
                ? named.with(MAX_DEGREE, String.valueOf(highestDegree))
                : named;
        return new Candidate(named.toString(), degree, create(plugin, spec, catalogue));
    }

    /** A plugin that refuses its options does so again when it is run, and is then skipped like any that refuses. */
    private static ChainStep create(Plugin<Estimator> plugin, Spec spec, Catalogue catalogue) {
        try {
            return ChainStep.of(spec, catalogue);
        } catch (BadInputException refusal) {
            return new ChainStep(spec, plugin.traits(), problem -> {
                throw refusal;
            });
        }
    }
}
