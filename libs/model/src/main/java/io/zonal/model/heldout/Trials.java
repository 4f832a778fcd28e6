package io.zonal.model.heldout;

import io.zonal.api.Subspace;
import io.zonal.api.spi.Trial;
import io.zonal.model.heldout.SelectionRule.Pooled;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lists what was compared: least squares, no direction at all, and every entry. */
final class Trials {
    /** Least squares costs the cube of the dimension, which is too much for a baseline beyond this. */
    private static final int WIDEST_LEAST_SQUARES = 1000;

    private Trials() {}

    static List<Trial> of(List<Fold> folds, SelectionRule rule, Optional<Pooled> winner) {
        List<HeldOut> scorers = folds.stream().map(Fold::scorer).toList();
        int d = scorers.get(0).training().samples().dimension();
        List<Trial> trials = new ArrayList<>();
        if (d <= WIDEST_LEAST_SQUARES) {
            trials.add(leastSquares(scorers));
        }
        trials.add(new Trial(
                "no direction",
                0,
                0,
                0,
                joint(scorers.stream().map(scorer -> scorer.quality(Subspace.none(d)))),
                winner.isEmpty() ? Trial.Role.CHOSEN : Trial.Role.BASELINE));
        List<Entry> leaders = rule.leaders().stream().map(Pooled::entry).toList();
        for (Pooled pooled : rule.all()) {
            boolean chosen = winner.map(Pooled::entry).equals(Optional.of(pooled.entry()));
            trials.add(new Trial(
                    pooled.entry().name(),
                    pooled.rank(),
                    pooled.score().gain(),
                    pooled.score().standardError(),
                    chosen || leaders.contains(pooled.entry()) ? quality(pooled, scorers) : OptionalDouble.empty(),
                    chosen ? Trial.Role.CHOSEN : Trial.Role.RIVAL));
        }
        return trials;
    }

    private static Trial leastSquares(List<HeldOut> scorers) {
        Score score = scorers.stream()
                .map(scorer -> scorer.score(scorer.refinement().smoothers().linear()))
                .reduce(Score::and)
                .orElseThrow();
        return new Trial(
                "least squares",
                1,
                score.gain(),
                score.standardError(),
                joint(scorers.stream().map(HeldOut::linearQuality)),
                Trial.Role.BASELINE);
    }

    private static OptionalDouble quality(Pooled pooled, List<HeldOut> scorers) {
        return joint(IntStream.range(0, scorers.size())
                .mapToObj(k -> scorers.get(k).quality(pooled.attempts().get(k).directions())));
    }

    private static OptionalDouble joint(Stream<Quality> ofFolds) {
        return ofFolds.reduce(Quality::and).orElseThrow().value();
    }
}
