package io.zonal.model.penalised;

import io.zonal.api.core.Core;
import io.zonal.model.Family;
import io.zonal.toolkit.Parallel;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;

/** Fits members on every fold, under each family once, and scores them. */
final class FoldFits {
    final Folds folds;
    final HeldOutLoss losses;
    final Core core;

    private final Target target;
    private final Map<Family, List<MemberFitter>> members = new EnumMap<>(Family.class);

    FoldFits(Folds folds, Target target, Core core) {
        this.folds = folds;
        this.target = target;
        this.core = core;
        this.losses = new HeldOutLoss(folds, target);
    }

    List<MemberFitter> members(Family family) {
        return members.computeIfAbsent(
                family,
                any -> folds.all.stream()
                        .map(fold -> new MemberFitter(fold.training(), fold.values(), family, target, core))
                        .toList());
    }

    /** Enters a member that is fitted alike to any rows. */
    Blend enter(String name, Family family, Function<MemberFitter, Member> fit) {
        List<MemberFitter> onFolds = members(family);
        return enter(name, onFolds.size(), k -> fit.apply(onFolds.get(k)), fit);
    }

    /** Enters a member that has a fit on the first so many folds. */
    Blend enter(String name, int count, IntFunction<Member> onFold, Function<MemberFitter, Member> refit) {
        return losses.tuned(Blend.of(new CrossFitted(name, Parallel.map(core, count, onFold), folds, refit, core)));
    }
}
