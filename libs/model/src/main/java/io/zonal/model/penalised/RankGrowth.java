package io.zonal.model.penalised;

import io.zonal.api.Matrix;
import io.zonal.model.Family;
import io.zonal.toolkit.Parallel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Index models of rank 1, 2, and so on, each grown from the one before, on every fold. They are straight, or have curves. */
final class RankGrowth {
    /** Steps at each rank. More gained nothing on held-out rows. */
    private static final int STEPS = 6;

    /** The weights of all indices together, which bounds the cost of a step. */
    private static final int MOST_WEIGHTS = 800;

    /** A further index is kept growing from if it leads by this many standard errors. */
    private static final double PROMISING = 0.3;

    final List<Blend> entries = new ArrayList<>();

    private final FoldFits foldFits;
    private final List<Training> trainings;
    private final List<Optional<double[][]>> hints;
    private List<IndexFit> fits;
    private boolean isGrowing = true;

    /** Fits rank 1. The hints are the directions that were found without each of the first folds. */
    RankGrowth(FoldFits foldFits, Family family, boolean isCurved, List<Matrix> found) {
        List<MemberFitter> members = foldFits.members(family);
        this.foldFits = foldFits;
        this.trainings = members.stream().map(MemberFitter::training).toList();
        this.hints = IntStream.range(0, members.size())
                .mapToObj(k -> Optional.of(k)
                        .filter(fold -> fold < found.size())
                        .map(fold -> trainings
                                .get(fold)
                                .rows()
                                .evaluate(found.get(fold).rows(), found.get(fold)::times)))
                .toList();
        this.fits = Parallel.map(
                foldFits.core,
                members.size(),
                k -> IndexFit.from(
                                isCurved
                                        ? members.get(k).additive()
                                        : members.get(k).ridge(),
                                trainings.get(k))
                        .descend(STEPS));
        entries.add(entry(fits, foldFits, trainings));
    }

    private static Blend entry(List<IndexFit> fits, FoldFits foldFits, List<Training> trainings) {
        return foldFits.enter(
                "penalised", fits.size(), k -> Member.of(fits.get(k).shape(), trainings.get(k)), members -> {
                    Training all = members.training();
                    return Member.of(fits.get(0).on(all).descend(STEPS).shape(), all);
                });
    }

    Blend best() {
        return foldFits.losses.best(entries);
    }

    boolean isGrowing() {
        return isGrowing;
    }

    void stop() {
        isGrowing = false;
    }

    /** Adds a rank, and stops if that is of no use, unless it was demanded. */
    void grow(boolean isDemanded) {
        int terms = trainings.get(0).values().straight.length;
        if (!isDemanded && (entries.size() + 1) * terms > MOST_WEIGHTS) {
            stop();
            return;
        }
        List<IndexFit> more = Parallel.map(
                        foldFits.core,
                        fits.size(),
                        k -> fits.get(k).grown(hints.get(k)).map(fit -> fit.descend(STEPS)))
                .stream()
                .flatMap(Optional::stream)
                .toList();
        if (more.size() < fits.size()) {
            stop();
            return;
        }
        Blend before = best();
        fits = more;
        Blend entry = entry(fits, foldFits, trainings);
        entries.add(entry);
        isGrowing = isDemanded || foldFits.losses.beats(entry, before, PROMISING);
    }
}
