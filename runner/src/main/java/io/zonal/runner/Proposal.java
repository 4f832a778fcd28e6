package io.zonal.runner;

import io.zonal.api.core.Core;
import io.zonal.api.spi.Comparison;
import io.zonal.api.spi.Trial;
import io.zonal.diagnostics.NearCopies;
import io.zonal.tables.scaling.Scaling;
import io.zonal.toolkit.chains.Chain;
import io.zonal.training.Directions;
import java.util.List;
import java.util.Optional;

/**
 * The directions of the estimator, which all targets share.
 *
 * @param pruned those without the near copies among the columns
 * @param isDraft whether only cheap moments were tried, and none stood out
 */
record Proposal(List<Solved> targets, NearCopies.Result pruned, boolean isDraft) {
    /** The near copies of several targets are left, as each target may need another. */
    static Proposal of(List<Solved> targets, boolean isDraft, Core core) {
        Solved first = targets.get(0);
        List<String> origins = first.rows().table().coding().origins();
        return targets.size() > 1
                ? unpruned(targets, isDraft)
                : new Proposal(
                        targets,
                        new NearCopies(first.problem(), first.rows().scaling(), origins, core).prune(first.estimate()),
                        isDraft);
    }

    static Proposal unpruned(List<Solved> targets, boolean isDraft) {
        Solved first = targets.get(0);
        return new Proposal(
                targets,
                new NearCopies.Result(
                        first.estimate().directions(), first.rows().scaling()),
                isDraft);
    }

    Solved first() {
        return targets.get(0);
    }

    List<Prepared> rows() {
        return targets.stream().map(Solved::rows).toList();
    }

    Comparison comparison() {
        return first().estimate().comparison();
    }

    /** Returns the further directions that the estimator of a lone target offers, if it does. */
    Optional<Solved> further() {
        return comparison()
                .further()
                .map(more -> new Solved(
                        first().rows(),
                        first().problem().withRank(more.subspace().rank()),
                        more,
                        first().time()));
    }

    /** Returns them as loadings of the inputs, unless there are none. They bear the name of the winner among the estimator's candidates, or else its own. */
    Optional<Directions> directions(Chain estimator) {
        Scaling scaling = pruned.scaling();
        String name = comparison().trials().stream()
                .filter(trial -> trial.role() == Trial.Role.CHOSEN)
                .map(Trial::estimator)
                .findFirst()
                .orElse(estimator.toString());
        return pruned.directions().rows() == 0
                ? Optional.empty()
                : Optional.of(new Directions(
                        name,
                        first().rows().table().coding(),
                        scaling.toInputs(pruned.directions()),
                        comparison().byFold().stream()
                                .map(found -> scaling.toInputs(found.basis()))
                                .toList()));
    }
}
