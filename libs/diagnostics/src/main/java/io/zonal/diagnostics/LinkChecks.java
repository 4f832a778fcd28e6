package io.zonal.diagnostics;

import static java.util.stream.Collectors.joining;

import io.zonal.api.BadInputException;
import io.zonal.api.Seeds;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.core.Unfolding;
import io.zonal.api.data.Samples;
import io.zonal.api.data.Subsample;
import io.zonal.api.spi.Catalogue;
import io.zonal.api.spi.Coefficient;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.KnownLink;
import io.zonal.api.spi.Problem;
import io.zonal.planner.Goal;
import io.zonal.planner.Recipes;
import io.zonal.toolkit.labels.Slices;
import io.zonal.toolkit.smoothing.Responses;
import io.zonal.toolkit.smoothing.Smoothers;
import io.zonal.validation.directions.HeldOut;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** What keeps noise from passing for the direction of a known link. {@code head} holds all rows, or the start of a stream. */
public record LinkChecks(Problem problem, KnownLink known, Samples head, Core core, Catalogue catalogue) {
    private static final int DRAWS = 4000;

    /** The share of the link's signal under which a direction is doubted. */
    private static final double FAINT = 0.3;

    /** Directions fitted to noise gain a few units of deviance for each of their entries, but not this many. */
    private static final double BEYOND_OVERFITTING = 15;

    /** Refuses a degree without signal, and warns of one with too little. */
    public static void checkDegree(Problem problem, KnownLink known, int degree) {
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
        if (problem.start().isEmpty() && problem.samples().rows() < needed) {
            problem.warn(String.format(
                    Locale.ROOT,
                    "degree %d needs about %.2g rows for this link, and there are %d, so the result may be noise",
                    degree,
                    needed,
                    problem.samples().rows()));
        }
    }

    /** Refuses a link without signal, and warns if the labels are not distributed as the link's are. */
    public void checkLabels() {
        if (known.energies(strongestDegree()).isEmpty()) {
            throw new BadInputException("the planner finds no signal in this link at any degree");
        }
        RandomGenerator random = Seeds.generator(problem.seed(), "labels");
        double[] x = new double[head.dimension()];
        Slices slices = Slices.of(core.moments().sortedLabels(head, 0, DRAWS), 16);
        double[] gaps = core.moments()
                .ofLabels(head.withLabels(slices.count(), (y, r, result) -> result[slices.indexOf(y[0])] = 1))
                .mean();
        for (int i = 0; i < DRAWS; i++) {
            known.inputs().sample(x, random);
            gaps[
                            slices.indexOf(known.link()
                                    .sample(Arrays.copyOf(x, known.link().rank()), Vectors.norm(x), random))] -=
                    1.0 / DRAWS;
        }
        Arrays.parallelPrefix(gaps, Double::sum);
        // Kolmogorov's distance exceeds 2.2 such units once in 10,000 samples.
        if (Arrays.stream(gaps)
                .anyMatch(gap -> Math.abs(gap) > 0.05 + 2.2 * Math.sqrt(1.0 / DRAWS + 1.0 / head.rows()))) {
            problem.warn(
                    "the target is not distributed as this link's label, so the result may be noise; check its units and coding");
        }
    }

    public void checkSignal(Estimator estimator, Subspace found) {
        if (known.link().rank() == 1 && shareOfSignal(found.direction(0)) < FAINT) {
            problem.warn(
                    "the direction shows little of the link's signal, so it is rough or noise: the rows are too few, or the link is not theirs");
        } else if (!isPlainlyReal(found) && !isConfirmed(estimator)) {
            problem.warn("held-out rows could not confirm the directions, so they may be noise");
        }
    }

    /** At the true direction, the means of {@code xi_l Q_l} and of {@code xi_l^2} are both the energy. */
    private double shareOfSignal(double[] v) {
        int degree = strongestDegree();
        Coefficient xi = known.harmonic(degree);
        return Math.abs(Vectors.dot(core.harmonics().contract(head.withLabels(1, xi), degree, v), v)) / xi.energy();
    }

    private boolean isPlainlyReal(Subspace found) {
        Subsample some = head.subsample(1 << 15, problem.seed());
        Samples rows = Responses.ofLaw(problem.withSamples(some), core).applyTo(some);
        double deviance = -new Smoothers(rows, problem.seed(), core).best(found).loss()
                * problem.samples().rows();
        return deviance
                > BEYOND_OVERFITTING
                        * found.rank()
                        * found.dimension()
                        * Math.max(1, Math.sqrt(problem.samples().rows() / (double) some.rows()));
    }

    /** Fits again without some rows, and tests on those. */
    private boolean isConfirmed(Estimator estimator) {
        try {
            HeldOut split = new HeldOut(problem.withSamples(head).withWarningsTo(warning -> {}), 0, core);
            return split.score(estimator.estimate(split.training()).subspace()).evidence() > HeldOut.CONVINCING;
        } catch (BadInputException tooFewRows) {
            return false;
        }
    }

    private int strongestDegree() {
        return new Recipes(known, head.dimension(), catalogue).strongestDegree(1);
    }
}
