package io.zonal.model.heldout;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.apache.commons.numbers.gamma.InverseErfc;

/** The entries that ran in every heat, with their pooled scores, and the rank that those support. */
final class Standings {
    private final List<Standing> all;
    private final double signalLimit;

    record Standing(Heat.Entry entry, List<Heat.Attempt> attempts, Score score) {
        int rank() {
            return entry.rank();
        }
    }

    Standings(List<Heat> heats, double level) {
        long forecasts = heats.get(0).attempts().values().stream().distinct().count();
        this.all = heats.get(0).attempts().keySet().stream()
                .flatMap(entry -> pooled(entry, heats).stream())
                .sorted(Comparator.comparingInt(Standing::rank))
                .toList();
        // Bonferroni's bound, over every distinct forecast and every look at the scores.
        double tests = (double) Math.max(1, forecasts) * heats.size();
        this.signalLimit = Math.sqrt(2) * InverseErfc.value(2 * level / tests);
    }

    private static Optional<Standing> pooled(Heat.Entry entry, List<Heat> heats) {
        List<Heat.Attempt> attempts = heats.stream()
                .flatMap(heat -> Stream.ofNullable(heat.attempts().get(entry)))
                .toList();
        return attempts.size() < heats.size()
                ? Optional.empty()
                : attempts.stream()
                        .map(Heat.Attempt::score)
                        .reduce(Score::and)
                        .map(score -> new Standing(entry, attempts, score));
    }

    List<Standing> all() {
        return all;
    }

    /** Returns the evidence that it takes to report any direction. */
    double signalLimit() {
        return signalLimit;
    }

    double strongestEvidence() {
        return all.stream()
                .mapToDouble(standing -> standing.score().evidence())
                .max()
                .orElse(0);
    }

    boolean hasSignal(Standing standing) {
        return standing.score().evidence() > signalLimit;
    }

    /** Returns the best entry of a rank: among those with signal, if any has it. Of equals, it is the first. */
    Optional<Standing> bestAt(int rank) {
        return all.stream()
                .filter(standing -> standing.rank() == rank)
                .max(Comparator.comparing(this::hasSignal)
                        .thenComparingDouble(standing -> standing.score().gain()));
    }

    /** Returns the best refined, or unrefined, entry that is within a standard error of one, or else that one. */
    Standing like(Standing best, boolean refined) {
        return all.stream()
                .filter(other ->
                        other.rank() == best.rank() && other.entry().unrefined().isEmpty() == refined)
                .filter(other ->
                        hasSignal(other) == hasSignal(best) && best.score().leadOver(other.score()) < 1)
                .max(Comparator.comparingDouble(other -> other.score().gain()))
                .orElse(best);
    }

    /** Returns the best entry of each rank. */
    List<Standing> leaders() {
        return all.stream()
                .map(Standing::rank)
                .distinct()
                .flatMap(rank -> bestAt(rank).stream())
                .toList();
    }

    /** Returns the leader of lowest rank that has signal, and that no leader of higher rank clearly beats. */
    Optional<Standing> winner() {
        return leaders().stream()
                .filter(leader -> hasSignal(leader) && challenge(leader).orElse(0) <= HeldOut.CONVINCING)
                .findFirst()
                .or(() -> leaders().stream().filter(this::hasSignal).reduce((lower, higher) -> higher));
    }

    /** Returns the largest lead of a higher rank over an entry, in standard errors. */
    OptionalDouble challenge(Standing standing) {
        return leaders().stream()
                .filter(leader -> leader.rank() > standing.rank())
                .mapToDouble(leader -> leader.score().leadOver(standing.score()))
                .max();
    }
}
