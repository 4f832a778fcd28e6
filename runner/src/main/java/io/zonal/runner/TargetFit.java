package io.zonal.runner;

import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Problem;
import io.zonal.tables.coding.CodedTable;
import io.zonal.tables.scaling.Scaling;
import io.zonal.training.Choice;
import io.zonal.validation.TestedModel;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What was found, as one target sees it. */
record TargetFit(Found found, int target) {
    Solved solved() {
        return found.proposal().targets().get(target);
    }

    Problem problem() {
        return solved().problem();
    }

    RowStep dependence() {
        return solved().rows().dependence();
    }

    CodedTable table() {
        return solved().rows().table();
    }

    /** Returns the scaling without the near copies among the columns. */
    Scaling prunedScaling() {
        return found.proposal().pruned().scaling();
    }

    Optional<TestedModel> tested() {
        return found.model().map(model -> model.choice().byTarget().get(target));
    }

    /** Returns the model's choice, if its indices are not the directions of the estimator. */
    Optional<Choice> own() {
        return found.model().map(Found.Modelled::choice).filter(choice -> !choice.isAlong());
    }

    /** Returns the rows of the model, which must have been fitted. */
    ModelStep modelRows() {
        return found.model().orElseThrow().step();
    }

    /** Returns the estimate, without its details if the model has indices of its own. */
    Estimate reported() {
        Estimate estimate = solved().estimate();
        return own().filter(choice -> choice.indices().rank() > 0)
                .map(any -> Estimate.of(estimate.subspace()).withComparison(estimate.comparison()))
                .orElse(estimate);
    }

    /** Returns how the result was reached. */
    List<String> notes() {
        Stream<Optional<String>> ofStages = Stream.of(
                found.model().flatMap(model -> model.choice().note()),
                Optional.of(solved().rows().scaling().note()).filter(any -> own().isEmpty()),
                found.model().flatMap(model -> model.step().note()),
                dependence().note(),
                found.model()
                        .flatMap(model -> model.step()
                                .clock
                                .map(clock -> clock.note(model.choice().indices()))));
        return Stream.concat(reported().notes().stream(), ofStages.flatMap(Optional::stream))
                .toList();
    }
}
