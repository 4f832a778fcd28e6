package io.zonal.runner;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.spi.Comparison;
import io.zonal.api.spi.Problem;
import io.zonal.tables.reading.GradientProducts;
import io.zonal.training.Directions;
import io.zonal.validation.Folds;
import io.zonal.validation.Signal;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Has the estimator propose directions. */
record Proposals(Services services, FitPlugins plugins, FitOptions options, Optional<GradientProducts> gradients) {
    EstimatorStep estimators(List<Prepared> targets) {
        return new EstimatorStep(targets, gradients, services, plugins, options);
    }

    /** Runs a named estimator, whose directions are final. */
    Proposal alone(Preparation preparation) {
        List<Solved> solved =
                estimators(preparation.rows(plugins.testsOnRows())).solve(Problem.Stage.WHOLE);
        Prepared rows = solved.get(0).rows();
        // Only now is it known that the estimator tests the rank, which must allow for dependent rows.
        if (!plugins.testsOnRows()
                && options.wantsChecks()
                && !solved.get(0).estimate().rankTests().isEmpty()
                && rows.dependence().hasUnnoticed(rows.scaling(), options, services.core())) {
            solved = estimators(preparation.rows(true)).solve(Problem.Stage.WHOLE);
        }
        return Proposal.of(solved, false, services.core());
    }

    /** Cheap moments will do where gradient descent has found a signal, unless one stands out, or the rows are of the kind that moments are made for. */
    Proposal beside(Ensembles ensembles) {
        double evidence = ensembles.search().evidence();
        if (Signal.isClear(evidence, Signal.LEVEL) && ensembles.estimators().mayDraft()) {
            Proposal draft = Proposal.of(ensembles.estimators().solve(Problem.Stage.DRAFT), true, services.core());
            if (Signal.isClear(evidence, limits(draft).level())
                    && draft.directions(plugins.estimator)
                            .filter(ensembles.search()::standsOut)
                            .isEmpty()) {
                return draft;
            }
        }
        return Proposal.of(ensembles.estimators().solve(Problem.Stage.WHOLE), false, services.core());
    }

    /** Returns what the options of the estimator allow a model. */
    Comparison.Limits limits(Proposal proposal) {
        return proposal.comparison().limits().orElse(new Comparison.Limits(plugins.rank, Signal.LEVEL));
    }

    /** The folds of the estimators lie among later rows. So for forward folds, they are asked again on the rows before those. */
    Directions unseen(Directions directions, List<Prepared> targets, ModelStep step) {
        if (step.clock.isEmpty()) {
            return directions;
        }
        FitOptions atRank = options.withRank(directions.all().rows()).withModel(false);
        List<Prepared> earlier = targets.stream()
                .map(rows -> new Prepared(
                        rows.scaling(),
                        rows.dependence()
                                .before(
                                        step.clock.get().column(),
                                        step.clock.get().origin()),
                        rows.target(),
                        rows.oracle(),
                        ConcurrentHashMap.newKeySet()))
                .toList();
        List<Matrix> byFold;
        try {
            Matrix found = new EstimatorStep(
                            earlier,
                            gradients,
                            services,
                            new FitPlugins(
                                    services, targets.size() > 1 ? atRank.withRank(1) : atRank, gradients.isPresent()),
                            atRank)
                    .solve(Problem.Stage.WHOLE)
                    .get(0)
                    .estimate()
                    .directions();
            byFold = Collections.nCopies(
                    found.rows() == directions.all().rows() ? Folds.COUNT : 0,
                    targets.get(0).scaling().toInputs(found));
        } catch (BadInputException tooFew) {
            byFold = List.of();
        }
        return new Directions(directions.name(), directions.coding(), directions.all(), byFold);
    }
}
