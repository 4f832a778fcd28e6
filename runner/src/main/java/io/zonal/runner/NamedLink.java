package io.zonal.runner;

import io.zonal.api.BadInputException;
import io.zonal.api.core.Spread;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.KnownLink;
import io.zonal.api.spi.Link;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Spec;
import io.zonal.runner.plan.Analysis;
import java.util.Locale;
import java.util.Optional;

/** The link that the user named for a fit. */
final class NamedLink {
    /** A radius that varies less than this, relative to its mean, is constant up to the rounding of a text file. */
    private static final double CONSTANT_RADIUS = 1e-3;

    private final Spec spec;
    private final Link link;
    private final Optional<Spec> inputs;
    private final Host host;
    private String note = "";

    NamedLink(Spec spec, Optional<Spec> inputs, Host host) {
        this.spec = spec;
        this.link = host.catalogue().links().create(spec);
        this.inputs = inputs;
        this.host = host;
        inputs.ifPresent(host.catalogue().inputLaws()::create);
    }

    int rank() {
        return link.rank();
    }

    /** Expands the link for a problem. {@code head} holds all rows, or the start of a stream. */
    KnownLink expand(Problem problem, Samples head) {
        int d = head.dimension();
        if (problem.classes() > 0) {
            throw new BadInputException("a known link needs the numbers that it gives as the target, not text");
        }
        if (problem.rank() > rank()) {
            throw new BadInputException("the link '" + spec + "' has rank " + rank() + ", not " + problem.rank());
        }
        Spread radii =
                host.core().moments().ofLabels(head.withLabels(1, (y, r, result) -> result[0] = r / Math.sqrt(d)));
        Spec law = spherical(inputs.orElseGet(() -> guessInputs(radii, d)), problem);
        Analysis known = host.expansions().of(spec, law, d);
        this.note = "the link was taken to be " + spec + ", on " + law + " inputs";
        double variance = radii.covariance().get(0, 0) + radii.mean()[0] * radii.mean()[0];
        if (!known.inputs().hidesRadius() && Math.abs(Math.log(variance)) > 0.3) {
            problem.warn(String.format(
                    Locale.ROOT,
                    "the predictors have variance %.3g, but the link expects 1; whiten them, or name their law",
                    variance));
        }
        known.warnings().forEach(problem::warn);
        return known;
    }

    /** Says how the link was last expanded. */
    String note() {
        return note;
    }

    private static Spec guessInputs(Spread radii, int d) {
        double mean = radii.mean()[0];
        if (Math.sqrt(radii.covariance().get(0, 0)) > CONSTANT_RADIUS * mean) {
            return Spec.parse("gaussian");
        }
        return Spec.parse(Math.abs(mean - 1) < Math.abs(mean - 1 / Math.sqrt(d)) ? "sphere" : "normalized");
    }

    private Spec spherical(Spec law, Problem problem) {
        if (host.catalogue()
                .inputLaws()
                .create(law)
                .shells(problem.samples().dimension())
                .isEmpty()) {
            problem.warn("'" + law + "' inputs are not spherical, so the link was expanded as if they were Gaussian");
            return Spec.parse("gaussian");
        }
        return law;
    }
}
