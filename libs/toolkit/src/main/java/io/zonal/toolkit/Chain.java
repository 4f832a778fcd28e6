package io.zonal.toolkit;

import static java.util.stream.Collectors.joining;

import io.zonal.api.BadInputException;
import io.zonal.api.Subspace;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Catalogue;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Plugin;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Spec;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import java.util.List;
import java.util.OptionalDouble;

/** Estimators that run in turn, each starting from the directions of the one before. */
public final class Chain implements Estimator {
    private static final long GATHERED_BYTES = 64L << 20;

    private final List<Spec> specs;
    private final List<Traits> traits;
    private final List<Estimator> steps;

    /** Creates the estimators, and checks that they fit together. */
    public Chain(List<Spec> specs, Catalogue catalogue) {
        this.specs = specs;
        this.traits = specs.stream()
                .map(spec -> traits(catalogue.estimators().named(spec.name()), spec))
                .toList();
        this.steps = specs.stream().map(catalogue.estimators()::create).toList();
        if (traits.get(0).has(Trait.NEEDS_START)) {
            throw new BadInputException(
                    "'" + specs.get(0).name() + "' needs a start; put another estimator before it, joined by +");
        }
        for (int k = 1; k < specs.size(); k++) {
            if (!traits.get(k).has(Trait.REFINER)) {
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
        return traits.stream().anyMatch(step -> step.has(trait));
    }

    /** Returns the highest rank that every step can reach. */
    public int highestRank() {
        return traits.stream().mapToInt(Traits::highestRank).min().orElseThrow();
    }

    /** Refuses a rank that some step cannot reach. */
    public void checkRank(int rank) {
        for (int k = 0; k < specs.size(); k++) {
            if (rank > traits.get(k).highestRank()) {
                throw new BadInputException("'" + specs.get(k).name() + "' reaches rank "
                        + traits.get(k).highestRank() + " at most, not " + rank);
            }
        }
    }

    @Override
    public Estimate estimate(Problem problem) {
        Estimate estimate = run(0, problem);
        int rank = estimate.subspace().rank();
        for (int k = 1; k < steps.size() && rank > 0 && rank < problem.samples().dimension(); k++) {
            checkRank(rank);
            Estimate next = run(k, problem.withRank(rank).withStart(estimate.subspace()));
            estimate = estimate.withSubspace(next.subspace()).withEigenvalues(next.eigenvalues());
            for (String note : next.notes()) {
                estimate = estimate.withNote(note);
            }
        }
        return estimate;
    }

    /** Gives an estimator that needs its rows in order as many as one machine can easily hold. */
    private Problem local(int step, Problem problem) {
        Samples samples = problem.samples();
        return samples.isRemote() && traits.get(step).has(Trait.READS_IN_ORDER)
                ? problem.withSamples(Rows.atMost(
                        (int) (GATHERED_BYTES / (4L * samples.dimension() + 100)),
                        "'" + specs.get(step) + "' reads rows in order, so it",
                        problem))
                : problem;
    }

    private Estimate run(int step, Problem posed) {
        Problem problem = local(step, posed);
        Estimate estimate = steps.get(step)
                .estimate(problem.oracle()
                        .map(oracle -> problem.withOracle(new Metered(oracle)))
                        .orElse(problem));
        Subspace found = estimate.subspace();
        int dimension = problem.samples().dimension();
        if (found.dimension() != dimension || (!problem.isRankOpen() && found.rank() != problem.rank())) {
            throw new IllegalStateException(
                    "'" + specs.get(step) + "' returned " + found.rank() + " directions of length " + found.dimension()
                            + ", not " + problem.rank() + " of length " + dimension);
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
        return specs.stream().map(Spec::toString).collect(joining("+"));
    }

    private static Traits traits(Plugin<Estimator> plugin, Spec spec) {
        return plugin.traits(Options.of(plugin, spec));
    }
}
