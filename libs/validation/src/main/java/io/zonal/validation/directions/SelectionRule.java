package io.zonal.validation.directions;

import io.zonal.toolkit.plugin.Symmetric;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.gamma.InverseErfc;

/** The rule that picks rank and winner, from the pooled scores of the entries that ran on every fold. */
final class SelectionRule {
    private final List<Pooled> all;
    private final double signalLimit;

    /** An entry with its attempt on each fold, and their joint score. */
    record Pooled(Entry entry, List<Attempt> attempts, Score score) {
        int rank() {
            return entry.rank();
        }

        /** Returns the sum, over the folds, of the squared cosines between the directions of two entries. */
        double agreementWith(Pooled other) {
            return IntStream.range(0, attempts.size())
                    .mapToDouble(k -> Symmetric.sumOfSquares(attempts.get(k)
                            .directions()
                            .basis()
                            .times(other.attempts.get(k).directions().basis().transpose())))
                    .sum();
        }
    }

    /** Takes the attempts of each fold, and the chance of reporting a direction where there is none. */
    SelectionRule(List<Map<Entry, Attempt>> folds, double level) {
        long forecasts =
                folds.get(0).values().stream().map(Attempt::score).distinct().count();
        this.all = folds.get(0).keySet().stream()
                .flatMap(entry -> pooled(entry, folds).stream())
                .sorted(Comparator.comparingInt(Pooled::rank))
                .toList();
        // Bonferroni's bound, over every distinct forecast and every look at the scores.
        double tests = (double) Math.max(1, forecasts) * folds.size();
        this.signalLimit = Math.sqrt(2) * InverseErfc.value(2 * level / tests);
    }

    private static Optional<Pooled> pooled(Entry entry, List<Map<Entry, Attempt>> folds) {
        List<Attempt> attempts = folds.stream()
                .flatMap(fold -> Stream.ofNullable(fold.get(entry)))
                .toList();
        return attempts.size() < folds.size()
                ? Optional.empty()
                : attempts.stream()
                        .map(Attempt::score)
                        .reduce(Score::and)
                        .map(score -> new Pooled(entry, attempts, score));
    }

    List<Pooled> all() {
        return all;
    }

    /** Returns the evidence that it takes to report any direction. */
    double signalLimit() {
        return signalLimit;
    }

    double strongestEvidence() {
        return all.stream()
                .mapToDouble(pooled -> pooled.score().evidence())
                .max()
                .orElse(0);
    }

    boolean hasSignal(Pooled pooled) {
        return pooled.score().evidence() > signalLimit;
    }

    /** Returns the best entry of a rank: among those with signal, if any has it. Of equals, it is the first. */
    Optional<Pooled> bestAt(int rank) {
        return all.stream()
                .filter(pooled -> pooled.rank() == rank)
                .max(Comparator.comparing(this::hasSignal)
                        .thenComparingDouble(pooled -> pooled.score().gain()));
    }

    /**
     * Returns a refined, or unrefined, entry that is within a standard error of one, or else that one. The scores cannot tell
     * such entries apart. Unrefined ones err each in its own way, so it is the one that agrees most with the others.
     */
    Pooled like(Pooled best, boolean refined) {
        List<Pooled> close = all.stream()
                .filter(other -> other.rank() == best.rank() && other.entry().refined() == refined)
                .filter(other ->
                        hasSignal(other) == hasSignal(best) && best.score().leadOver(other.score()) < 1)
                .toList();
        boolean byAgreement = !refined && hasSignal(best) && close.size() > 2;
        return close.stream()
                .max(Comparator.comparingDouble(one -> byAgreement
                        ? close.stream().mapToDouble(one::agreementWith).sum()
                        : one.score().gain()))
                .orElse(best);
    }

    /** Returns the best entry of each rank. */
    List<Pooled> leaders() {
        return all.stream()
                .map(Pooled::rank)
                .distinct()
                .flatMap(rank -> bestAt(rank).stream())
                .toList();
    }

    /** Returns the leader of lowest rank that has signal, and that no leader of higher rank clearly beats. */
    Optional<Pooled> winner() {
        return leaders().stream()
                .filter(leader -> hasSignal(leader) && challenge(leader).orElse(0) <= HeldOut.CONVINCING)
                .findFirst()
                .or(() -> leaders().stream().filter(this::hasSignal).reduce((lower, higher) -> higher));
    }

    /** Returns the largest lead of a higher rank over an entry, in standard errors. */
    OptionalDouble challenge(Pooled pooled) {
        return leaders().stream()
                .filter(leader -> leader.rank() > pooled.rank())
                .mapToDouble(leader -> leader.score().leadOver(pooled.score()))
                .max();
    }
}
