package io.zonal.runner;

import io.zonal.api.core.Core;
import io.zonal.diagnostics.ResidualEnergy;
import io.zonal.training.Choice;
import io.zonal.training.Directions;
import io.zonal.training.ModelSearch;
import java.util.List;
import java.util.Optional;

/** Chooses the model, given the directions that were proposed. */
record ModelChoice(Proposals proposals, FitPlugins plugins, FitOptions options, Core core) {
    /** Fits a link along a named estimator's directions, if a model is wanted or they were tested. */
    Found along(Proposal proposal) {
        if (!options.wantsModel() && proposal.comparison().trials().isEmpty()) {
            return new Found(proposal, Optional.empty());
        }
        options.progress().accept("fitting the model");
        ModelStep rows = new ModelStep(proposal.rows(), plugins, options, core);
        ModelSearch search = rows.search(proposal.first().rows().scaling());
        Choice choice = heldOut(proposal, rows).map(search::along).orElseGet(search::constant);
        return new Found(proposal, Optional.of(new Found.Modelled(rows, choice)));
    }

    /** Lets one rule choose among the condensed ensembles, the simple models, and a link along the directions. */
    Found best(Ensembles ensembles, Proposal offered) {
        options.progress().accept("choosing the model");
        ModelStep rows = ensembles.rows();
        ModelSearch search = ensembles.search();
        Proposal proposal = withFurther(offered, ensembles);
        if (rows.losesColumnsBy(proposal.pruned().scaling())) {
            ModelSearch without = rows.search(proposal.pruned().scaling());
            if (without.isAboutAsGoodAs(search)) {
                search = without;
            } else {
                proposal = Proposal.unpruned(proposal.targets(), proposal.isDraft());
            }
        }
        Choice choice =
                search.best(proposal.isDraft() ? Optional.empty() : heldOut(proposal, rows), proposals.limits(offered));
        if (choice.isAlong()
                && proposal.targets().size() == 1
                && plugins.isRankOpen()
                && options.wantsChecks()
                && !proposal.isDraft()) {
            ResidualEnergy.check(
                    proposal.first().problem(), proposal.first().estimate().subspace(), core);
        }
        return new Found(proposal, Optional.of(new Found.Modelled(rows, choice)));
    }

    /** Takes any further directions along which a link predicts better. Forward folds cannot tell, as they score the rows that those were fitted to. */
    private Proposal withFurther(Proposal proposal, Ensembles ensembles) {
        return proposal.further()
                .map(List::of)
                .filter(further -> ensembles.rows().clock.isEmpty()
                        && ensembles
                                .search()
                                .prefers(
                                        Proposal.unpruned(further, proposal.isDraft())
                                                .directions(plugins.estimator)
                                                .orElseThrow(),
                                        proposal.directions(plugins.estimator).orElseThrow()))
                .map(further -> Proposal.of(further, proposal.isDraft(), core))
                .orElse(proposal);
    }

    /** Returns the directions, with those that never saw each of the model's folds. */
    private Optional<Directions> heldOut(Proposal proposal, ModelStep rows) {
        return proposal.directions(plugins.estimator).map(found -> proposals.unseen(found, proposal.rows(), rows));
    }
}
