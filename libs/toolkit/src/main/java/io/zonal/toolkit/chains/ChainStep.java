package io.zonal.toolkit.chains;

import io.zonal.api.BadInputException;
import io.zonal.api.Setting;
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
import io.zonal.toolkit.plugin.Rows;
import java.util.OptionalDouble;

/** One plugin's estimator. It gets what its traits ask for, and is named if its answer has the wrong shape. */
public record ChainStep(Spec spec, Traits traits, Estimator estimator) implements Estimator {
    private static final long GATHERED_BYTES = 64L << 20;

    /** Creates what a spec describes. */
    public static ChainStep of(Spec spec, Catalogue catalogue) {
        Plugin<Estimator> plugin = catalogue.estimators().named(spec.name());
        return new ChainStep(
                spec,
                plugin.traits(Options.of(plugin, spec)),
                catalogue.estimators().create(spec));
    }

    /** Returns whether it has a trait. */
    public boolean has(Trait trait) {
        return traits.has(trait);
    }

    /** Returns the most directions that it can find. */
    public int highestRank() {
        return traits.highestRank();
    }

    @Override
    public Estimate estimate(Problem posed) {
        if (posed.facts().hasWeights()) {
            checkTakesWeights();
        }
        Problem problem = local(posed);
        Estimate estimate = estimator.estimate(problem.oracle()
                .map(oracle -> problem.withOracle(new Metered(oracle)))
                .orElse(problem));
        Subspace found = estimate.subspace();
        int dimension = problem.samples().dimension();
        if (found.dimension() != dimension || (!problem.isRankOpen() && found.rank() != problem.rank())) {
            throw new IllegalStateException("'" + spec + "' returned " + found.rank() + " directions of length "
                    + found.dimension() + ", not " + problem.rank() + " of length " + dimension);
        }
        return estimate;
    }

    /** Refuses weights, unless it takes them. */
    void checkTakesWeights() {
        if (!has(Trait.TAKES_WEIGHTS)) {
            throw new BadInputException("'" + spec + "' cannot take weights").mendedBy(Setting.ESTIMATOR);
        }
    }

    /** Gives an estimator that needs its rows in order as many as one machine can easily hold. */
    private Problem local(Problem problem) {
        Samples samples = problem.samples();
        return samples.isRemote() && has(Trait.READS_IN_ORDER)
                ? problem.withSamples(Rows.atMost(
                        (int) (GATHERED_BYTES / (4L * samples.dimension() + 100)),
                        "'" + spec + "' reads rows in order, so it",
                        problem))
                : problem;
    }

    @Override
    public OptionalDouble work(Problem problem) {
        return estimator.work(problem);
    }

    @Override
    public boolean suits(Problem problem) {
        return estimator.suits(problem);
    }

    @Override
    public String toString() {
        return spec.toString();
    }
}
