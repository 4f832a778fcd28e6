package io.zonal.runner.auto;

import io.zonal.api.BadInputException;
import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Spec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Fits each candidate on three quarters of the rows, scores it on the rest, and refits the best on all of them. */
record Auto(List<Candidate> candidates, Core core) implements Estimator {

    private static final int FEWEST_ROWS = 20;
    /** Tens of seconds of one core, for each candidate. */
    private static final double WORK_LIMIT = 5e11;

    private static final double CONVINCING = HeldOut.CONVINCING;

    /** One estimator to try. Its degree is 0 if it is not harmonic. */
    record Candidate(Spec spec, int degree, int highestRank, Estimator estimator) {}

    private record Trial(Candidate candidate, Subspace subspace, Score score) {}

    @Override
    public Estimate estimate(Problem problem) {
        if (problem.samples().rows() < FEWEST_ROWS) {
            throw new BadInputException("'auto' needs at least " + FEWEST_ROWS + " distinct rows, to hold some out; "
                    + "name an estimator instead, such as spectral:degree=1");
        }
        double[] labels = core.moments().sortedLabels(problem.samples(), 0, 1 << 16);
        if (labels[1] == labels[labels.length - 2]) {
            Candidate simplest = candidates.stream()
                    .filter(candidate -> candidate.highestRank() >= problem.rank())
                    .findFirst()
                    .orElseThrow();
            problem.warn("the target takes one value in nearly all rows, so " + simplest.spec()
                    + " was used without a check");
            return simplest.estimator().estimate(problem);
        }
        HeldOut heldOut = new HeldOut(problem, 0, core);
        List<Trial> trials = tryAll(problem, heldOut.training().samples(), heldOut);
        Trial best = simplestOfTheBest(trials);
        boolean convincing = best.score().standardErrors() > CONVINCING;
        if (!convincing) {
            problem.warn("no direction predicted the held-out rows clearly better than none; the result may be noise");
        }
        Estimate estimate = refit(problem, best, convincing, heldOut);
        for (Trial trial : trials) {
            estimate = estimate.withNote(String.format(
                    Locale.ROOT,
                    "held-out gain of %s: %.1f%%%s",
                    trial.candidate().spec(),
                    100 * trial.score().gain(),
                    !trial.equals(best)
                            ? ""
                            : trials.stream()
                                            .anyMatch(other -> other.score().gain()
                                                    > best.score().gain())
                                    ? " (chosen: the simplest within a standard error of the best)"
                                    : " (chosen)"));
        }
        return estimate;
    }

    /** A higher degree is noisier, so it has to win by more than one standard error. */
    private static Trial simplestOfTheBest(List<Trial> trials) {
        Score top = trials.stream()
                .map(Trial::score)
                .max(Comparator.comparingDouble(Score::gain))
                .orElseThrow();
        return trials.stream()
                .filter(trial -> top.over(trial.score()).standardErrors() <= 1)
                .findFirst()
                .orElseThrow();
    }

    private List<Trial> tryAll(Problem problem, Samples training, HeldOut heldOut) {
        Problem quiet = problem.withSamples(training).withWarningsTo(warning -> {});
        List<Trial> trials = new ArrayList<>();
        List<String> skipped = new ArrayList<>();
        for (Candidate candidate : candidates) {
            if (candidate.highestRank() < problem.rank()) {
                continue;
            }
            if (candidate.estimator().work(quiet).orElse(0) > WORK_LIMIT) {
                skipped.add(candidate.spec() + " was skipped, as it would take too long; name it to run it");
                continue;
            }
            try {
                trials.add(readings(
                                candidate, candidate.estimator().estimate(quiet).subspace())
                        .map(subspace -> new Trial(candidate, subspace, heldOut.score(subspace)))
                        .max(Comparator.comparingDouble(trial -> trial.score().gain()))
                        .orElseThrow());
            } catch (BadInputException refusal) {
                skipped.add(candidate.spec() + " was skipped: " + refusal.getMessage());
            }
        }
        if (trials.isEmpty()) {
            throw new BadInputException("'auto' could run no estimator"
                    + skipped.stream().findFirst().map(why -> "; " + why).orElse(""));
        }
        skipped.forEach(problem::warn);
        return trials;
    }

    private Estimate refit(Problem problem, Trial best, boolean convincing, HeldOut heldOut) {
        // In the plane an estimator warns that it cannot tell its readings apart, which the trial has settled.
        boolean settled = problem.samples().dimension() == 2;
        Estimate refitted =
                best.candidate().estimator().estimate(settled ? problem.withWarningsTo(warning -> {}) : problem);
        ToDoubleFunction<Subspace> agreement = subspace -> core.algebra().overlap(subspace, best.subspace());
        Subspace nearest = readings(best.candidate(), refitted.subspace())
                .max(Comparator.comparingDouble(agreement))
                .orElseThrow();
        // The refit has seen the held-out rows, so they can count against it, but not for it.
        boolean worse = agreement.applyAsDouble(nearest) < 0.5
                || best.score().over(heldOut.score(nearest)).standardErrors() > CONVINCING;
        if (convincing && worse) {
            return Estimate.of(best.subspace())
                    .withNote("the fit that the held-out rows confirmed was kept, as the one on all rows was worse");
        }
        return refitted.withSubspace(nearest);
    }

    /** In the plane, the harmonic of degree l is the same, up to sign, for l directions. Elsewhere there is one. */
    private static Stream<Subspace> readings(Candidate candidate, Subspace found) {
        if (found.dimension() > 2 || candidate.degree() < 2) {
            return Stream.of(found);
        }
        double angle = Math.atan2(found.direction(0)[1], found.direction(0)[0]);
        return IntStream.range(0, candidate.degree())
                .mapToDouble(k -> angle + Math.PI * k / candidate.degree())
                .mapToObj(turned -> Subspace.spanning(new double[] {Math.cos(turned), Math.sin(turned)}));
    }
}
