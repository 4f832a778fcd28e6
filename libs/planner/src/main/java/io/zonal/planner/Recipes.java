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
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Picks estimators for a known link, by their traits. */
public record Recipes(KnownLink link, int dimension, Catalogue catalogue) {
    /** A refiner is added if its degree has this many times the energy of the first step. */
    private static final double WORTH_BOOSTING = 2;

    /** The option of an estimator that follows a sequence of degrees. */
    private static final String DEGREES = "degrees";

    /** A chain of estimators, whose first takes some steps. */
    public record Recipe(List<DegreeStep> steps, List<Spec> chain) {
        /** Returns the highest degree of those. */
        public int degree() {
            return steps.stream().mapToInt(DegreeStep::degree).max().orElseThrow();
        }

        @Override
        public String toString() {
            return chain.stream().map(Spec::toString).collect(joining("+"));
        }
    }

    /** Returns a recipe for each degree that reveals so many directions, and any that takes them in steps, the cheapest first. */
    public List<Recipe> ranked(Goal goal, int rank) {
        return Stream.concat(
                        degrees()
                                .filter(degree -> link.energies(degree).size() >= rank)
                                .flatMap(degree -> recipe(goal, degree, rank).stream()),
                        inSteps(goal, rank).stream())
                .sorted(Comparator.comparingDouble(recipe -> goal.cost(recipe.steps)))
                .toList();
    }

    private Optional<Recipe> inSteps(Goal goal, int rank) {
        List<DegreeStep> steps = rank > 1 && rank == link.link().rank() && link instanceof Analysis analysis
                ? analysis.steps(goal)
                : List.of();
        Function<ToIntFunction<DegreeStep>, String> listed = part -> steps.stream()
                .map(step -> Integer.toString(part.applyAsInt(step)))
                .collect(joining("/"));
        return catalogue.estimators().all().stream()
                .filter(plugin -> steps.size() > 1
                        && plugin.traits().has(Trait.SAMPLE_OPTIMAL)
                        && plugin.options().stream()
                                .anyMatch(option -> option.name().equals(DEGREES)))
                .findFirst()
                .map(plugin -> new Recipe(
                        steps,
                        List.of(Spec.parse(plugin.name())
                                .with(DEGREES, listed.apply(DegreeStep::degree))
                                .with("directions", listed.apply(DegreeStep::directions)))));
    }

    /** Returns a transformation that needs fewer rows than the default, for a recipe of one step that needs about d. */
    public Optional<Spec> frugalTransformation(Recipe recipe, int rank) {
        return recipe.chain().size() > 1 || recipe.steps().size() > 1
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

    private Optional<Recipe> recipe(Goal goal, int degree, int rank) {
        int strongest = strongestDegree(degree + 1);
        Optional<Spec> boost = estimator(Trait.NEEDS_START, strongest, rank)
                .filter(spec -> energy(strongest) > WORTH_BOOSTING * energy(degree));
        return estimator(goal.trait, degree, rank)
                .or(() -> estimator(Trait.SAMPLE_OPTIMAL, degree, rank))
                .map(first -> new Recipe(
                        List.of(DegreeStep.of(
                                degree, dimension, link.energies(degree).subList(0, rank), rank == 1)),
                        Stream.concat(Stream.of(first), boost.stream()).toList()));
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
