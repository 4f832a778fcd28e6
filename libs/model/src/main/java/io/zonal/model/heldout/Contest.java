package io.zonal.model.heldout;

import io.zonal.api.BadInputException;
import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Trial;
import io.zonal.toolkit.Ellipticity;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Compares estimators on held-out rows: rank after rank while that helps, and fold after fold while it is close. */
public final class Contest {
    /** Folds are added until this many rows were held out, or for a wide table, where they are dear, this many cells. */
    private static final int FEWEST_ROWS = 400;

    private static final int FEWEST_CELLS = 8000;

    /** The evidence, in standard errors, above which a further direction earns another fold. */
    private static final double PROMISING = 1;

    /** How far past the winner's rank a leap may lead the search. */
    private static final int LOOKAHEAD = 4;

    private static final int WIDEST_LEAST_SQUARES = 1000;

    private final Problem problem;
    private final Rules rules;
    private final List<Heat> heats = new ArrayList<>();
    private final Map<String, String> skipped = new ConcurrentSkipListMap<>();
    private int highestTried;

    /** Refining removes that bias. Where there is none, it only adds variance. */
    private final boolean momentsAreBiased;

    /**
     * @param leapDegree the highest degree of the leaps; without it, candidates are taken as they are
     * @param level the chance of reporting a direction where there is none
     */
    public record Rules(List<Candidate> candidates, OptionalInt leapDegree, int highestRank, double level) {}

    Contest(Problem posed, Rules rules, Core core) {
        this.problem = Copies.separatedIfUsual(posed, core);
        this.rules = rules;
        this.momentsAreBiased = rules.leapDegree().isPresent() && Ellipticity.isFar(posed, core);
        for (int fold = 0; fold < HeldOut.FOLDS && (heats.isEmpty() || needsMoreRows()); fold++) {
            split(fold, core).ifPresent(split -> {
                highestTried = heats.isEmpty() ? 0 : highestInDoubt();
                heats.add(new Heat(split, entrants(), rules.leapDegree(), skipped::put, core));
                run();
            });
        }
    }

    /** A fold is of no use if it holds next to no rows, or all that differ in their label. */
    private Optional<HeldOut> split(int fold, Core core) {
        try {
            return Optional.of(new HeldOut(problem, fold, core));
        } catch (BadInputException unusable) {
            return Optional.empty();
        }
    }

    /** Later folds leave out a costly candidate that only repeated another's directions on the first. */
    private List<Candidate> entrants() {
        return heats.isEmpty()
                ? rules.candidates()
                : heats.get(0).contributors(Math.max(problem.rank(), Math.min(2, highestTried)));
    }

    /** Returns the highest rank that has won, or might with more rows. */
    private int highestInDoubt() {
        Standings standings = standings();
        Optional<Score> winner = standings.winner().map(Standings.Standing::score);
        return standings.leaders().stream()
                .filter(leader -> winner.map(leader.score()::leadOver)
                                .orElse(leader.score().evidence())
                        > PROMISING)
                .mapToInt(Standings.Standing::rank)
                .max()
                .orElse(1);
    }

    private void run() {
        Heat latest = heats.get(heats.size() - 1);
        if (!problem.isRankOpen()) {
            latest.reach(problem.rank());
            return;
        }
        IntStream.rangeClosed(1, highestTried).forEach(latest::reach);
        while (isWorthTrying(highestTried + 1)) {
            highestTried++;
            heats.forEach(heat -> heat.reach(highestTried));
        }
    }

    private boolean isWorthTrying(int rank) {
        int found = standings().winner().map(Standings.Standing::rank).orElse(0);
        // Without leaps nothing tells of directions that show only together, so three are tried.
        int always = Math.max(found + 1, rules.leapDegree().isPresent() ? 2 : 3);
        return rank <= Math.min(rules.highestRank(), problem.samples().dimension())
                && (rank <= always
                        || (heats.size() == 1
                                && rank <= found + LOOKAHEAD
                                && heats.get(0).promises(rank)));
    }

    private boolean needsMoreRows() {
        double held = problem.samples().rows() * (double) heats.size() / HeldOut.FOLDS;
        if (held < FEWEST_ROWS && held * problem.samples().dimension() < FEWEST_CELLS) {
            return true;
        }
        Standings standings = standings();
        return problem.isRankOpen()
                && held < HeldOut.MOST_TESTING_ROWS
                && standings
                                .winner()
                                .map(winner -> standings.challenge(winner).orElse(0))
                                .orElseGet(standings::strongestEvidence)
                        > PROMISING;
    }

    /** Returns false if no rows could be held out. */
    boolean wasHeld() {
        return !heats.isEmpty();
    }

    Standings standings() {
        return new Standings(heats, rules.level());
    }

    Optional<Standings.Standing> winner() {
        Standings standings = standings();
        return (problem.isRankOpen() ? standings.winner() : standings.bestAt(problem.rank()))
                .map(best -> standings.like(best, momentsAreBiased));
    }

    /** Says why each candidate that did not run was skipped. */
    List<String> skipped() {
        return skipped.entrySet().stream()
                .map(why -> why.getKey() + " was skipped: " + why.getValue())
                .toList();
    }

    /** Lists least squares, no direction at all, and every entry. */
    List<Trial> trials() {
        Standings standings = standings();
        Optional<Heat.Entry> chosen = winner().map(Standings.Standing::entry);
        List<Heat.Entry> leaders =
                standings.leaders().stream().map(Standings.Standing::entry).toList();
        int d = problem.samples().dimension();
        List<Trial> trials = new ArrayList<>();
        if (d <= WIDEST_LEAST_SQUARES) {
            Score linear = heats.stream()
                    .map(Heat::split)
                    .map(split -> split.score(split.refinement().smoothers().linear()))
                    .reduce(Score::and)
                    .orElseThrow();
            trials.add(new Trial(
                    "least squares",
                    1,
                    linear.gain(),
                    linear.standardError(),
                    pooled(k -> heats.get(k).split().linearQuality()),
                    Trial.Role.BASELINE));
        }
        trials.add(new Trial(
                "no direction",
                0,
                0,
                0,
                pooled(k -> heats.get(k).split().quality(Subspace.none(d))),
                chosen.isEmpty() ? Trial.Role.CHOSEN : Trial.Role.BASELINE));
        for (Standings.Standing standing : standings.all()) {
            Heat.Entry entry = standing.entry();
            OptionalDouble quality = leaders.contains(entry) || chosen.equals(Optional.of(entry))
                    ? pooled(k -> heats.get(k)
                            .split()
                            .quality(standing.attempts().get(k).directions()))
                    : OptionalDouble.empty();
            trials.add(new Trial(
                    entry.name(),
                    entry.rank(),
                    standing.score().gain(),
                    standing.score().standardError(),
                    quality,
                    chosen.equals(Optional.of(entry)) ? Trial.Role.CHOSEN : Trial.Role.RIVAL));
        }
        return trials;
    }

    private OptionalDouble pooled(IntFunction<Quality> ofHeat) {
        return IntStream.range(0, heats.size())
                .mapToObj(ofHeat)
                .reduce(Quality::and)
                .orElseThrow()
                .value();
    }
}
