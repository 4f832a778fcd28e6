package io.zonal.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.zonal.api.core.Core;
import io.zonal.api.spi.KnownLink;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Spec;
import io.zonal.api.spi.Trait;
import java.util.Optional;

/**
 * What estimators and transformations share: both are given a problem. All samples serialize their block functions,
 * so a plugin that passes can run on distributed rows.
 *
 * @param <T> what the plugin creates
 */
public abstract class SolverContract<T> extends PluginContract<T> {
    SolverContract() {}

    /** Draws a problem that the plugin finds easy. */
    protected abstract Planted easyProblem(long seed);

    /** Returns the link of the easy problem, for a plugin with {@link Trait#NEEDS_LINK}: {@code zonal.plan(...).link()}. */
    protected Optional<KnownLink> knownLink() {
        return Optional.empty();
    }

    final boolean has(Trait trait) {
        return provider().traits(Options.of(provider(), Spec.parse(spec()))).has(trait);
    }

    /** Gives the plugin what its traits ask for. */
    final Problem pose(Planted planted, Core core) {
        assertThat(knownLink().isPresent() || !has(Trait.NEEDS_LINK))
                .as("a plugin that needs the link overrides knownLink()")
                .isTrue();
        Problem blind =
                has(Trait.NEEDS_ORACLE) ? planted.problem(core).withOracle(planted.oracle()) : planted.problem(core);
        Problem problem = knownLink().map(blind::withLink).orElse(blind);
        return has(Trait.NEEDS_START) ? problem.withStart(planted.roughly()) : problem;
    }
}
