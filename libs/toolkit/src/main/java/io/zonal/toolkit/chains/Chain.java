package io.zonal.toolkit.chains;

import static java.util.stream.Collectors.joining;

import io.zonal.api.BadInputException;
import io.zonal.api.spi.Catalogue;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Plugin;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Spec;
import io.zonal.api.spi.Trait;
import java.util.List;
import java.util.OptionalDouble;

/** Estimators that run in turn, each starting from the directions of the one before. */
public final class Chain implements Estimator {
    private final List<ChainStep> steps;

    /** Makes a chain of one step, which needs no start. */
    public Chain(ChainStep only) {
        this.steps = List.of(only);
    }

    /** Creates the estimators, and checks that they fit together. */
    public Chain(List<Spec> specs, Catalogue catalogue) {
        this.steps = specs.stream().map(spec -> ChainStep.of(spec, catalogue)).toList();
        if (steps.get(0).has(Trait.NEEDS_START)) {
            throw new BadInputException(
                    "'" + specs.get(0).name() + "' needs a start; put another estimator before it, joined by +");
        }
        for (int k = 1; k < specs.size(); k++) {
            if (!steps.get(k).has(Trait.REFINER)) {
                throw new BadInputException(
                        "'" + specs.get(k).name() + "' cannot go on from another estimator; those that can are "
                                + catalogue.estimators().all().stream()
                                        .filter(plugin -> plugin.traits().has(Trait.REFINER))
                                        .map(Plugin::name)
                                        .collect(joining(", ")));
            }
        }
    }

    /** Returns whether any step has a trait. */
    public boolean has(Trait trait) {
        return steps.stream().anyMatch(step -> step.has(trait));
    }

    /** Returns whether it is one step, which has a trait. */
    public boolean isOnly(Trait trait) {
        return steps.size() == 1 && has(trait);
    }

    /** Returns whether any step is harmonic at some degree. */
    public boolean isHarmonic() {
        return steps.stream().anyMatch(step -> !step.traits().degrees().isEmpty());
    }

    /** Returns the highest rank that every step can reach. */
    public int highestRank() {
        return steps.stream().mapToInt(ChainStep::highestRank).min().orElseThrow();
    }

    /** Refuses a rank that some step cannot reach. */
    public void checkRank(int rank) {
        for (ChainStep step : steps) {
            if (rank > step.highestRank()) {
                throw new BadInputException(
                        "'" + step.spec() + "' reaches rank " + step.highestRank() + " at most, not " + rank);
            }
        }
    }

    /** Refuses weights, unless every step takes them. */
    public void checkTakesWeights() {
        steps.forEach(ChainStep::checkTakesWeights);
    }

    @Override
    public Estimate estimate(Problem problem) {
        Estimate estimate = steps.get(0).estimate(problem);
        int rank = estimate.subspace().rank();
        for (int k = 1; k < steps.size() && rank > 0 && rank < problem.samples().dimension(); k++) {
            checkRank(rank);
            Estimate next = steps.get(k).estimate(problem.withRank(rank).withStart(estimate.subspace()));
            estimate = estimate.withSubspace(next.subspace()).withEigenvalues(next.eigenvalues());
            for (String note : next.notes()) {
                estimate = estimate.withNote(note);
            }
        }
        return estimate;
    }

    @Override
    public OptionalDouble work(Problem problem) {
        return steps.stream()
                .flatMapToDouble(step -> step.work(problem).stream())
                .reduce(Double::sum);
    }

    @Override
    public String toString() {
        return steps.stream().map(ChainStep::toString).collect(joining("+"));
    }
}
