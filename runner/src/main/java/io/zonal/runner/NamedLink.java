package io.zonal.runner;

import io.zonal.api.BadInputException;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.KnownLink;
import io.zonal.api.spi.Link;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Spec;
import io.zonal.planner.Analysis;
import io.zonal.toolkit.scatter.Radius;
import java.util.Locale;
import java.util.Optional;

/** The link that the user named for a fit. */
final class NamedLink {

    private final Spec spec;
    private final Link link;
    private final Optional<Spec> inputs;
    private final Services services;
    private String note = "";

    NamedLink(Spec spec, Optional<Spec> inputs, Services services) {
        this.spec = spec;
        this.link = services.catalogue().links().create(spec);
        this.inputs = inputs;
        this.services = services;
        inputs.ifPresent(services.catalogue().inputLaws()::create);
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
        Radius radii = Radius.of(head, services.core().moments());
        Spec law = spherical(inputs.orElseGet(() -> guessInputs(radii, d)), problem);
        Analysis known = services.expansions().of(spec, law, d);
        this.note = "the link was taken to be " + spec + ", on " + law + " inputs";
        double variance = radii.meanSquare() / d;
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

    private static Spec guessInputs(Radius radii, int d) {
        if (radii.varies()) {
            return Spec.parse("gaussian");
        }
        return Spec.parse(Math.abs(radii.mean() - Math.sqrt(d)) < Math.abs(radii.mean() - 1) ? "sphere" : "normalized");
    }

    private Spec spherical(Spec law, Problem problem) {
        if (services.catalogue()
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
