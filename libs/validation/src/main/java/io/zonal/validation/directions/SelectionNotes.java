package io.zonal.validation.directions;

import io.zonal.api.spi.Comparison;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Trial;
import io.zonal.validation.directions.SelectionRule.Pooled;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;

/** Puts the outcome of a comparison into words. */
final class SelectionNotes {
    private SelectionNotes() {}

    /** Adds the trials and the reason for the choice to an estimate, and warns of doubts. */
    static Estimate explained(Estimate estimate, Optional<Pooled> winner, CrossValidation comparison, Problem problem) {
        SelectionRule rule = comparison.rule();
        if (!comparison.hasTrend()
                && winner.filter(pooled -> !rule.hasSignal(pooled)).isPresent()) {
            problem.warn("no direction predicted the held-out rows clearly better than none; the result may be noise");
        }
        Estimate result = estimate.withComparison(Comparison.of(
                        trials(rule, winner),
                        winner.map(comparison::foldDirections).orElse(List.of())))
                .withNote(winner.map(pooled -> why(pooled, comparison, problem))
                        .orElseGet(() -> String.format(
                                Locale.ROOT,
                                "the strongest evidence on held-out rows was %.1f standard errors, and a direction needs %.1f",
                                rule.strongestEvidence(),
                                rule.signalLimit())));
        for (String skipped : comparison.skipped()) {
            result = result.withNote(skipped);
        }
        return result;
    }

    /** Does the same for directions that showed together, and that only a model can confirm. */
    static Estimate offered(FinalFit fit, CrossValidation comparison) {
        return fit.estimate()
                .withComparison(Comparison.of(
                        trials(comparison.rule(), Optional.of(fit.chosen())), comparison.foldDirections(fit.chosen())))
                .withNote("several directions showed together in the residual, up to rank "
                        + fit.chosen().rank() + ", and the model confirmed them");
    }

    private static List<Trial> trials(SelectionRule rule, Optional<Pooled> winner) {
        return rule.all().stream()
                .map(pooled -> new Trial(
                        pooled.entry().name(),
                        pooled.rank(),
                        pooled.score().gain(),
                        pooled.score().standardError(),
                        winner.map(Pooled::entry).equals(Optional.of(pooled.entry()))
                                ? Trial.Role.CHOSEN
                                : Trial.Role.RIVAL))
                .toList();
    }

    private static String why(Pooled chosen, CrossValidation comparison, Problem problem) {
        String name = chosen.entry().name();
        if (comparison.hasTrend()) {
            return "held-out rows alone showed no signal, but shuffling the target showed a trend, which " + name
                    + " followed best";
        }
        if (!comparison.winner().orElseThrow().entry().equals(chosen.entry())) {
            return "held-out rows showed no signal, so " + name + ", which is made for few rows, ran on all of them";
        }
        return whyChosen(chosen, comparison.rule(), problem, comparison.isStartForModel());
    }

    private static String whyChosen(Pooled chosen, SelectionRule rule, Problem problem, boolean isStart) {
        Pooled winner = rule.bestAt(chosen.rank()).orElseThrow();
        boolean alone = rule.all().stream()
                        .map(pooled -> pooled.entry().name())
                        .distinct()
                        .count()
                == 1;
        String best = alone
                ? "rank " + winner.rank() + " was tested on " + winner.score().rows() + " held-out rows"
                : winner.entry().name() + " did best at rank " + winner.rank() + " on "
                        + winner.score().rows() + " held-out rows";
        String simpler = chosen.entry().equals(winner.entry())
                ? ""
                : "; " + chosen.entry().name() + " is within a standard error, and "
                        + (chosen.entry().refined()
                                ? "does not assume elliptical predictors"
                                : winner.entry().refined()
                                        ? "needs no refining"
                                        : "agrees most with the other close candidates");
        if (!problem.isRankOpen()) {
            return best + simpler;
        }
        double lead = rule.bestAt(winner.rank() - 1)
                .map(lower -> winner.score().leadOver(lower.score()))
                .orElse(winner.score().evidence());
        OptionalDouble challenge = rule.challenge(winner);
        if (!isStart && challenge.isEmpty() && winner.rank() < problem.samples().dimension()) {
            problem.warn(
                    "rank " + winner.rank() + " was the highest that could be tried, so there may be more directions");
        }
        return String.format(Locale.ROOT, "%s, %.1f standard errors ahead of rank %d", best, lead, winner.rank() - 1)
                + (challenge.isEmpty()
                        ? ""
                        : challenge.getAsDouble() <= 0
                                ? "; more directions did no better"
                                : String.format(
                                        Locale.ROOT,
                                        "; more directions gained %.1f, and would need %.1f",
                                        challenge.getAsDouble(),
                                        HeldOut.CONVINCING))
                + simpler;
    }
}
