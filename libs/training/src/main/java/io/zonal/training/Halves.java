package io.zonal.training;

import io.zonal.api.Seeds;
import io.zonal.api.core.Ensemble;
import io.zonal.api.core.Examples;
import io.zonal.api.core.Network;
import io.zonal.api.data.RowTags;
import io.zonal.model.Scorecard;
import io.zonal.model.Scorecards;
import io.zonal.validation.Folds;
import java.util.Arrays;
import java.util.List;

/** Fits the indices of a model again to half the rows, for a bootstrap. */
final class Halves {
    private Halves() {}

    /** A model with a link, or with curves, goes on from where it is. Copies and groups stay together. */
    static Scorecards refit(Network model, Task task, Learners.Ridge linear, long seed) {
        RowTags tags = task.rows.values.tags();
        Examples half = task.examples((row, weight, weights) -> Arrays.fill(
                weights,
                Seeds.uniform(seed, tags.areDependent() ? tags.unit(row) : task.rows.folds.copy(row)) < 0.5
                        ? weight
                        : 0));
        boolean isCurved = new IndexModels(model, Folds.ALL, false, task)
                .of(0).indices().columns().stream().anyMatch(Scorecard::isCurved);
        Ensemble ensemble = Trainer.toTheEnd(
                task,
                Architectures.condensed(task, isCurved, linear.whitening(task)),
                List.of(Starts.of(task, model)),
                half,
                Schedule.of(task.rows.count(), task.rows, 1, 0.2, seed));
        return new IndexModels(ensemble.members().get(0), Folds.ALL, false, task)
                .of(0)
                .indices();
    }
}
