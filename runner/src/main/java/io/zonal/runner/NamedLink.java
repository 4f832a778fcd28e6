package io.zonal.runner;

import static java.util.stream.Collectors.joining;

import io.zonal.api.BadInputException;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.core.Spread;
import io.zonal.api.core.Unfolding;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Catalogue;
import io.zonal.api.spi.Coefficient;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.KnownLink;
import io.zonal.api.spi.Link;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Spec;
import io.zonal.runner.plan.Analysis;
import io.zonal.runner.plan.Goal;
import io.zonal.runner.plan.Recipes;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** The link that the user named for a fit, and the checks that keep noise from passing for its direction. */
final class NamedLink {
    /** A radius that varies less than this, relative to its mean, is constant up to the rounding of a text file. */
    private static final double CONSTANT_RADIUS = 1e-3;

    /** The share of the link's signal under which a direction is doubted. */
    private static final double FAINT = 0.3;

    private final Spec spec;
    private final Link link;
    private final Optional<Spec> inputs;
    private final Core core;
    private final Catalogue catalogue;

    NamedLink(Spec spec, Optional<Spec> inputs, Core core, Catalogue catalogue) {
        this.spec = spec;
        this.link = catalogue.links().create(spec);
        this.inputs = inputs;
        this.core = core;
        this.catalogue = catalogue;
        inputs.ifPresent(catalogue.inputLaws()::create);
    }

    int rank() {
        return link.rank();
    }

    /** Runs an estimator with the link at hand. {@code head} holds all rows, or the start of a stream. */
    Estimate estimate(Estimator estimator, Problem problem, Samples head) {
        int d = head.dimension();
        if (problem.rank() > rank()) {
            throw new BadInputException("the link '" + spec + "' has rank " + rank() + ", not " + problem.rank());
        }
        Spread radii = core.moments().ofLabels(head.withLabels(1, (y, r, result) -> result[0] = r / Math.sqrt(d)));
        Spec law = spherical(inputs.orElseGet(() -> guessInputs(radii, d)), problem);
        KnownLink known = new Analysis(link, catalogue.inputLaws().create(law), d, core, problem.seed());
        double variance = radii.covariance().get(0, 0) + radii.mean()[0] * radii.mean()[0];
        if (!known.inputs().hidesRadius() && Math.abs(Math.log(variance)) > 0.3) {
            problem.warn(String.format(
                    Locale.ROOT,
                    "the predictors have variance %.3g, but the link expects 1; whiten them, or name their law",
                    variance));
        }
        Estimate estimate = estimator.estimate(problem.withLink(known));
        checkSignal(known, head, estimate.subspace(), problem);
        return estimate.withNote("the link was taken to be " + spec + ", on " + law + " inputs");
    }

    private static Spec guessInputs(Spread radii, int d) {
        double mean = radii.mean()[0];
        if (Math.sqrt(radii.covariance().get(0, 0)) > CONSTANT_RADIUS * mean) {
            return Spec.parse("gaussian");
        }
        return Spec.parse(Math.abs(mean - 1) < Math.abs(mean - 1 / Math.sqrt(d)) ? "sphere" : "normalized");
    }

    private Spec spherical(Spec law, Problem problem) {
        if (catalogue
                .inputLaws()
                .create(law)
                .shells(problem.samples().dimension())
                .isEmpty()) {
            problem.warn("'" + law + "' inputs are not spherical, so the link was expanded as if they were Gaussian");
            return Spec.parse("gaussian");
        }
        return law;
    }

    /** Refuses a degree without signal, and warns of one with too little. */
    static void checkDegree(Problem problem, KnownLink known, int degree) {
        List<Double> energies = known.energies(degree);
        if (energies.size() < problem.rank()) {
            String others = IntStream.rangeClosed(1, Unfolding.MAX_DEGREE)
                    .filter(other -> known.energies(other).size() >= problem.rank())
                    .mapToObj(Integer::toString)
                    .collect(joining(", "));
            throw new BadInputException((energies.isEmpty()
                            ? "the planner finds no signal in this link at degree " + degree
                            : "degree " + degree + " reveals only " + energies.size() + " of the " + problem.rank()
                                    + " directions")
                    + (others.isEmpty()
                            ? ", and no other degree does better"
                            : "; the degrees that would do are " + others));
        }
        double needed = Goal.SAMPLES.cost(problem.samples().dimension(), degree, energies.get(problem.rank() - 1));
        if (problem.samples().rows() < needed) {
            problem.warn(String.format(
                    Locale.ROOT,
                    "degree %d needs about %.2g rows for this link, and there are %d, so the result may be noise",
                    degree,
                    needed,
                    problem.samples().rows()));
        }
    }

    /** At the true direction, the mean of {@code xi_l Q_l} is the energy, and that of {@code xi_l^2} is too. */
    private void checkSignal(KnownLink known, Samples head, Subspace found, Problem problem) {
        int degree = new Recipes(known, head.dimension(), catalogue).strongestDegree(1);
        if (known.energies(degree).isEmpty()) {
            throw new BadInputException("the planner finds no signal in the link '" + spec + "' at any degree");
        }
        if (rank() == 1) {
            Coefficient xi = known.harmonic(degree);
            double[] v = found.direction(0);
            double share = Math.abs(Vectors.dot(core.harmonics().contract(head.withLabels(1, xi), degree, v), v))
                    / xi.energy();
            if (share < FAINT) {
                problem.warn(String.format(
                        Locale.ROOT,
                        "the direction shows only %.0f%% of the link's signal, so it is rough or noise: the rows are too few, or the link is not theirs",
                        100 * share));
            }
        }
    }
}
