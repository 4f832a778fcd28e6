package io.zonal.validation.directions;

import io.zonal.api.BadInputException;
import io.zonal.api.Subspace;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Skipped;
import io.zonal.validation.Folds;
import io.zonal.validation.directions.SelectionRule.Pooled;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs a search on held-out folds: rank after rank while that helps, and fold after fold while it is close. */
final class CrossValidation {
    /** Folds are added until this many rows were held out, since the scores of fewer hardly tell entries apart. */
    private static final int FEWEST_ROWS = 400;

    /** For a wide table, where folds are dear, this many held-out cells will do instead. */
    private static final int FEWEST_CELLS = 80_000;

    /** However many rows they have, fewer groups or blocks of time than this hardly tell entries apart. */
    private static final int FEWEST_GROUPS = 40;

    /** The evidence, in standard errors, that could become convincing on five times the rows, and so earns a fold. */
    private static final double PROMISING = 1;

    /** How far past the winner's rank a promise may lead: a parity of degree 5 needs this. */
    private static final int LOOKAHEAD = 5;

    private final Problem problem;
    private final DirectionSelection selection;
    private final boolean prefersRefined;
    private final List<Fold> folds = new ArrayList<>();
    private final List<DirectionSearch.Run> runs = new ArrayList<>();
    private final boolean hasTrend;
    private int highestTried;

    CrossValidation(Problem posed, DirectionSelection selection) {
        this.problem = IdenticalRows.separatedIfUsual(posed, selection.core());
        this.selection = selection;
        this.prefersRefined = selection.search().prefersRefined(posed);
        for (int k = 0; k < Folds.COUNT && (folds.isEmpty() || needsMoreRows()); k++) {
            fold(k).ifPresent(this::add);
        }
        this.hasTrend = selection.testsTrend()
                && problem.isRankOpen()
                && !folds.isEmpty()
                && rule().winner().isEmpty()
                && TrendTest.finds(posed, !problem.equals(posed), selection.level() / 2, selection.core());
    }

    /** A fold is of no use if it holds next to no rows, or all that differ in their label. */
    private Optional<Fold> fold(int number) {
        try {
            return Optional.of(new Fold(new HeldOut(problem, number, selection.core()), selection.core()));
        } catch (BadInputException unusable) {
            return Optional.empty();
        }
    }

    private void add(Fold fold) {
        DirectionSearch search = selection.search();
        int foundBefore = 0;
        if (!folds.isEmpty()) {
            foundBefore = foundRank();
            highestTried = highestInDoubt();
            // Beyond rank 2 most starts are noise, which differs from any other start without being of use.
            search = runs.get(0).narrowed(Math.max(problem.rank(), Math.min(2, highestTried)));
        }
        DirectionSearch.Run run = search.on(fold);
        folds.add(fold);
        runs.add(run);
        if (!problem.isRankOpen()) {
            run.reach(problem.rank());
            return;
        }
        IntStream.rangeClosed(1, highestTried).forEach(run::reach);
        // The winner so far may be an entry that is made only along with the rank above it.
        while (isWorthTrying(highestTried + 1, Math.max(foundBefore, foundRank()))) {
            highestTried++;
            runs.forEach(each -> each.reach(highestTried));
        }
    }

    private int foundRank() {
        return rule().winner().map(Pooled::rank).orElse(0);
    }

    /** Returns the highest rank that has won, or might with more rows. */
    private int highestInDoubt() {
        SelectionRule rule = rule();
        Optional<Score> winner = rule.winner().map(Pooled::score);
        return rule.leaders().stream()
                .filter(leader -> winner.map(leader.score()::leadOver)
                                .orElse(leader.score().evidence())
                        > PROMISING)
                .mapToInt(Pooled::rank)
                .max()
                .orElse(1);
    }

    private boolean isWorthTrying(int rank, int found) {
        // Where nothing tells of directions that show only together, three are tried.
        int always = Math.max(found + 1, selection.search().looksAhead() ? 2 : 3);
        return rank <= Math.min(selection.highestRank(), problem.samples().dimension())
                && (rank <= always
                        || (runs.size() == 1
                                && rank <= found + LOOKAHEAD
                                && runs.get(0).promises(rank)));
    }

    private boolean needsMoreRows() {
        double held = problem.samples().rows() * (double) folds.size() / Folds.COUNT;
        if (held < FEWEST_ROWS && held * problem.samples().dimension() < FEWEST_CELLS) {
            return true;
        }
        SelectionRule rule = rule();
        if (problem.facts().hasDependentRows()
                && folds.stream().mapToInt(fold -> fold.scorer().groups()).sum() < FEWEST_GROUPS) {
            return true;
        }
        // The model that goes on from such directions settles the rank itself.
        boolean isOnlyAStart = prefersRefined && folds.size() >= 2;
        return problem.isRankOpen()
                && held < HeldOut.MOST_TESTING_ROWS
                && rule.winner()
                                .map(winner -> isOnlyAStart
                                        ? 0
                                        : rule.challenge(winner).orElse(0))
                                .orElseGet(rule::strongestEvidence)
                        > PROMISING;
    }

    /** Returns the folds that were used: none, if no rows could be held out. */
    List<Fold> folds() {
        return folds;
    }

    SelectionRule rule() {
        return new SelectionRule(
                folds.stream().map(Fold::attempts).toList(), selection.level() / (selection.testsTrend() ? 2 : 1));
    }

    Optional<Pooled> winner() {
        SelectionRule rule = rule();
        return (hasTrend ? rule.bestAt(1) : problem.isRankOpen() ? rule.winner() : rule.bestAt(problem.rank()))
                .map(best -> rule.like(best, prefersRefined));
    }

    /**
     * Returns the best entry at the end of the next leap above the winner. A smoother's bumps grow coarse with the rank, so it may have lost to a
     * lower one although its directions are real. One more direction is no leap, and had a fair test.
     */
    Optional<Pooled> nextLeap(Pooled winner) {
        int end = runs.get(0).promisedBeside(winner.rank());
        return problem.isRankOpen() && end > winner.rank() + 1 ? rule().bestAt(end) : Optional.empty();
    }

    /** Returns whether a model goes on from the winner, and may add directions. */
    boolean isStartForModel() {
        return selection.testsTrend();
    }

    /** Returns whether only the test for a trend found any signal. */
    boolean hasTrend() {
        return hasTrend;
    }

    /** Returns an entry's directions without each fold, up to the first fold that could not be used. */
    List<Subspace> foldDirections(Pooled pooled) {
        return IntStream.range(0, folds.size())
                .takeWhile(k -> folds.get(k).scorer().fold() == k)
                .mapToObj(k -> pooled.attempts().get(k).directions())
                .toList();
    }

    /** Says why each estimator that did not run was skipped. */
    List<String> skipped() {
        Map<String, String> reasons = new TreeMap<>();
        folds.forEach(fold -> reasons.putAll(fold.refusals()));
        return Stream.concat(
                        reasons.entrySet().stream().map(why -> why.getKey() + " was skipped: " + why.getValue()),
                        Skipped.describe(folds.stream()
                                        .flatMap(fold -> fold.skips().stream())
                                        .toList())
                                .stream())
                .toList();
    }
}
