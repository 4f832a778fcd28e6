package io.zonal.model.penalised;

import io.zonal.model.Family;
import io.zonal.model.heldout.HeldOut;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the best model that does not rest on an estimator's directions: linear, additive, or with a link of a few indices. */
record OwnSearch(
        FoldFits foldFits,
        Request request,
        Request.Latitude latitude,
        Family family,
        Optional<Blend> additive,
        Blend baseline) {
    /** Returns it, unless none has the rank and the curves that were asked for. */
    Optional<Blend> best() {
        HeldOutLoss losses = foldFits.losses;
        int highest = latitude.highestRank();
        Blend ridge = baseline.main().family() == family
                ? baseline
                : foldFits.enter("ridge", family, members -> members.flat(members.ridge(), highest));
        // Where the inputs are as the estimators assume, curves that show in no single column are not looked for.
        Optional<Blend> curves = additive.filter(model ->
                !latitude.trustsFound() || request.curves() == Request.Curves.ON || losses.beats(model, ridge, 1));
        List<Blend> entries = new ArrayList<>(List.of(baseline, ridge));
        curves.ifPresent(entries::add);
        if (family == Family.MULTINOMIAL) {
            boolean isCurved = curves.filter(
                            model -> request.curves() == Request.Curves.ON || losses.beats(model, ridge, 1))
                    .isPresent();
            entries.add(foldFits.enter(
                    "penalised",
                    family,
                    members -> members.along(members.flat(isCurved ? members.additive() : members.ridge(), highest)
                            .indices())));
        } else {
            grown(curves.isPresent()).forEach(growth -> entries.addAll(growth.entries));
        }
        List<Blend> plain = entries.stream()
                .distinct()
                .filter(entry -> entry.main().rank() >= latitude.lowestRank())
                .toList();
        List<Blend> all = Stream.concat(
                        plain.stream()
                                .sorted(Comparator.comparing(Blend::isCurved)
                                        .thenComparingInt(entry -> entry.main().rank())),
                        curves.stream()
                                .flatMap(remainder -> plain.stream()
                                        .filter(entry -> !List.of(remainder, ridge, baseline)
                                                .contains(entry))
                                        .sorted(Comparator.comparingInt(
                                                entry -> entry.main().rank()))
                                        .map(entry -> losses.blended(entry, remainder.main()))))
                .filter(entry -> entry.isCurved() || curves.isEmpty() || request.curves() != Request.Curves.ON)
                .toList();
        return all.isEmpty()
                ? Optional.empty()
                : Optional.of(losses.simplest(all, latitude.trustsFound() ? HeldOut.CONVINCING : 0));
    }

    /** Grows straight and curved indices side by side, and gives up on those that fall clearly behind. */
    private List<RankGrowth> grown(boolean withCurves) {
        List<RankGrowth> growths = (withCurves ? List.of(false, true) : List.of(false))
                .stream()
                        .filter(isCurved -> isCurved || !withCurves || request.curves() != Request.Curves.ON)
                        .map(isCurved -> new RankGrowth(foldFits, family, isCurved, request.foundByFold()))
                        .toList();
        for (int rank = 2; rank <= latitude.highestRank(); rank++) {
            boolean isDemanded = rank <= latitude.lowestRank();
            growths.stream().filter(RankGrowth::isGrowing).forEach(growth -> growth.grow(isDemanded));
            Blend leader =
                    foldFits.losses.best(growths.stream().map(RankGrowth::best).toList());
            growths.stream()
                    .filter(growth -> !isDemanded && foldFits.losses.beats(leader, growth.best(), HeldOut.CONVINCING))
                    .forEach(RankGrowth::stop);
        }
        return growths;
    }
}
