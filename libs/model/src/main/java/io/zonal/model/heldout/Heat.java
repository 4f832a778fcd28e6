package io.zonal.model.heldout;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.Parallel;
import io.zonal.toolkit.Smoother;
import io.zonal.toolkit.Smoothers;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** The attempts on one split of the rows. Nothing that is fitted here depends on a held-out row or on a score. */
final class Heat {
    /** Some seconds of one core: what a harmonic estimator may spend on the first direction, which can need all rows. */
    private static final double GENEROUS_WORK = 3e11;

    /** A fraction of a second: what any other attempt may spend, and each degree of a leap. */
    private static final double MODEST_WORK = 6e9;

    private static final double TRIFLING_WORK = 5e8;

    private final HeldOut split;
    private final List<Candidate> candidates;
    private final Optional<Ladder> ladder;
    private final Problem quiet;
    private final BiConsumer<String, String> skipped;
    private final Core core;
    private final Map<Entry, Attempt> attempts = new LinkedHashMap<>();
    private final IdentityHashMap<Smoother, Attempt> scored = new IdentityHashMap<>();
    private int reached;

    /**
     * What is compared across heats.
     *
     * @param unrefined the estimator whose directions these are, if nothing was done to them
     */
    record Entry(String name, int rank, Optional<Candidate> unrefined) {}

    record Attempt(Subspace directions, Score score) {}

    private record Start(Candidate candidate, Subspace directions) {}

    /** Refines and leaps if it is given the highest degree for that. It names what it skips, and why. */
    Heat(
            HeldOut split,
            List<Candidate> candidates,
            OptionalInt leapDegree,
            BiConsumer<String, String> skipped,
            Core core) {
        this.split = split;
        this.candidates = candidates;
        this.quiet = split.training().withWarningsTo(warning -> {});
        this.ladder = leapDegree.stream()
                .mapToObj(degree -> new Ladder(quiet, split.refinement(), degree, MODEST_WORK, core))
                .findFirst();
        this.skipped = skipped;
        this.core = core;
    }

    HeldOut split() {
        return split;
    }

    Map<Entry, Attempt> attempts() {
        return attempts;
    }

    /** Returns the candidates that gave something, up to a rank, that no earlier candidate gave once refined. */
    List<Candidate> contributors(int highestRank) {
        Set<Attempt> seen = new HashSet<>();
        return candidates.stream()
                .filter(candidate -> IntStream.rangeClosed(1, highestRank)
                                        .mapToObj(rank -> attempts.get(refined(candidate, rank)))
                                        .filter(attempt -> attempt != null && seen.add(attempt))
                                        .count()
                                > 0
                        || candidate.estimator().work(quiet).orElse(0) < TRIFLING_WORK
                        || ladder.isEmpty())
                .toList();
    }

    private static Entry refined(Candidate candidate, int rank) {
        return new Entry(candidate.name() + "+refine", rank, Optional.empty());
    }

    boolean promises(int rank) {
        return ladder.filter(rungs -> rungs.promises(rank)).isPresent();
    }

    /** Makes the attempts at a rank. A ladder has to pass the ranks below it first. */
    void reach(int rank) {
        while (reached < rank) {
            reached = ladder.isPresent() ? reached + 1 : rank;
            if (reached == quiet.samples().dimension()) {
                takeAll(reached);
            } else {
                attempt(reached);
            }
        }
    }

    private void takeAll(int rank) {
        Smoother all = split.refinement()
                .smoothers()
                .best(Subspace.spanning(Matrix.identity(rank)))
                .smoother();
        record(new Entry("all predictors", rank, Optional.empty()), all);
        ladder.ifPresent(rungs -> {
            rungs.reconsider(rank - 1, all);
            recordLeap(rungs, rank - 1);
        });
    }

    private void attempt(int rank) {
        quiet.announce("trying rank " + rank + " without fold " + (split.fold() + 1));
        List<Start> starts = Parallel.map(core, candidates.size(), k -> start(candidates.get(k), rank)).stream()
                .flatMap(Optional::stream)
                .toList();
        Smoothers smoothers = split.refinement().smoothers();
        for (Start start : starts) {
            Smoother.Validated link =
                    ladder.isPresent() ? smoothers.atLevel(start.directions(), 0) : smoothers.best(start.directions());
            record(new Entry(start.candidate().name(), rank, Optional.of(start.candidate())), link.smoother());
        }
        ladder.ifPresent(rungs -> {
            List<Smoother> refined =
                    rungs.climb(starts.stream().map(Start::directions).toList());
            for (int k = 0; k < starts.size(); k++) {
                record(refined(starts.get(k).candidate(), rank), refined.get(k));
            }
            recordLeap(rungs, rank);
            recordLeap(rungs, rank - 1);
        });
    }

    private Optional<Start> start(Candidate candidate, int rank) {
        if (candidate.highestRank() < rank) {
            return Optional.empty();
        }
        Optional<Problem> posed = ladder.isPresent() ? rationed(candidate, rank) : Optional.of(quiet.withRank(rank));
        try {
            if (posed.isEmpty()) {
                throw new BadInputException("it would take too long");
            }
            return Optional.of(new Start(
                    candidate, candidate.estimator().estimate(posed.get()).subspace()));
        } catch (BadInputException refusal) {
            if (attempts.isEmpty()) {
                skipped.accept(candidate.name(), String.valueOf(refusal.getMessage()));
            }
            return Optional.empty();
        }
    }

    private Optional<Problem> rationed(Candidate candidate, int rank) {
        double cells = (double) quiet.samples().rows() * quiet.samples().dimension();
        return rank > 1
                ? candidate.within(
                        2 * MODEST_WORK / (rank * rank),
                        quiet.withRank(rank).withSamples(split.refinement().rows()))
                : candidate.within(
                        candidate.degree() > 0 ? GENEROUS_WORK : MODEST_WORK + 200 * cells, quiet.withRank(1));
    }

    private void recordLeap(Ladder rungs, int rank) {
        if (rank > 0) {
            record(new Entry("leap", rank, Optional.empty()), rungs.at(rank));
        }
    }

    private void record(Entry entry, Smoother smoother) {
        attempts.put(
                entry, scored.computeIfAbsent(smoother, fitted -> new Attempt(fitted.span(), split.score(fitted))));
    }
}
