package io.zonal.validation;

import io.zonal.model.IndexModel;
import io.zonal.model.Scores;
import java.util.List;
import java.util.Optional;

/**
 * The model of one target, and how it did on rows that it had not seen.
 *
 * @param rows the values of those that it was fitted to, in random order
 * @param folds the same kind of model, fitted without each of some folds
 * @param held rows of those folds, with what it gave for them
 * @param linearScores how a ridge regression of the same family did on those rows
 */
public record TestedModel(
        IndexModel model,
        RowSet rows,
        List<FoldModel> folds,
        Optional<HeldOutRows> held,
        Optional<Scores> linearScores) {}
