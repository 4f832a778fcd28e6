package io.zonal.planner;

import static java.util.stream.Collectors.joining;

import io.zonal.api.core.Unfolding;
import io.zonal.api.spi.Catalogue;
import io.zonal.api.spi.KnownLink;
import io.zonal.api.spi.Plugin;
import io.zonal.api.spi.Spec;
import io.zonal.api.spi.Trait;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Picks estimators for a known link, by their traits. */
public record Recipes(KnownLink link, int dimension, Catalogue catalogue) {
    /** A refiner is added if its degree has this many times the energy of the first step. */
    private static final double WORTH_BOOSTING = 2;

    /** A chain of estimators, whose first works at a degree. */
    public record Recipe(int degree, List<Spec> chain) {
        @Override
        public String toString() {
            return chain.stream().map(Spec::toString).collect(joining("+"));
        }
    }

    /** Returns a recipe for each degree that reveals so many directions, the cheapest first. */
    public List<Recipe> ranked(Goal goal, int rank) {
        return degrees()
                .filter(degree -> link.energies(degree).size() >= rank)
                .sorted(Comparator.comparingDouble(degree -> cost(goal, degree, rank)))
                .flatMap(degree -> recipe(goal, degree, rank).stream())
                .toList();
    }

    /** Returns a transformation that needs fewer rows than the default, for a recipe of one step that needs about d. */
    public Optional<Spec> frugalTransformation(Recipe recipe, int rank) {
        return recipe.chain().size() > 1
                ? Optional.empty()
                : specialist(catalogue.transformations(), Trait.SAMPLE_OPTIMAL, recipe.degree(), rank)
                        .map(Spec::parse);
    }

    /** Returns the lowest degree with at least half the energy of the strongest, from a degree on. */
    public int strongestDegree(int lowest) {
        double most = degrees()
                .filter(degree -> degree >= lowest)
                .mapToDouble(this::energy)
                .max()
                .orElse(0);
        return degrees()
                .filter(degree -> degree >= lowest && energy(degree) >= most / 2)
                .findFirst()
                .orElse(lowest);
    }

    /** The weakest direction decides. Degree 1 needs only {@code sqrt(d)} rows if it is boosted, as one direction can be. */
    private double cost(Goal goal, int degree, int rank) {
        return (degree == 1 && rank > 1 ? Goal.TIME : goal)
                .cost(dimension, degree, link.energies(degree).get(rank - 1));
    }

    private Optional<Recipe> recipe(Goal goal, int degree, int rank) {
        int strongest = strongestDegree(degree + 1);
        Optional<Spec> boost = estimator(Trait.NEEDS_START, strongest, rank)
                .filter(spec -> energy(strongest) > WORTH_BOOSTING * energy(degree));
        return estimator(goal.trait, degree, rank)
                .or(() -> estimator(Trait.SAMPLE_OPTIMAL, degree, rank))
                .map(first -> new Recipe(
                        degree, Stream.concat(Stream.of(first), boost.stream()).toList()));
    }

    private Optional<Spec> estimator(Trait trait, int degree, int rank) {
        return specialist(catalogue.estimators(), trait, degree, rank)
                .map(name -> Spec.parse(name + ":degree=" + degree));
    }

    /** Of the plugins that would do, the one that serves the fewest degrees. */
    private static Optional<String> specialist(Catalogue.Section<?> plugins, Trait trait, int degree, int rank) {
        return plugins.all().stream()
                .filter(plugin -> plugin.traits().has(trait)
                        && plugin.traits().degrees().contains(degree)
                        && plugin.traits().highestRank() >= rank)
                .min(Comparator.comparingInt(plugin -> plugin.traits().degrees().size()))
                .map(Plugin::name);
    }

    private static Stream<Integer> degrees() {
        return IntStream.rangeClosed(1, Unfolding.MAX_DEGREE).boxed();
    }

    private double energy(int degree) {
        return link.energies(degree).stream().mapToDouble(energy -> energy).sum();
    }
}
