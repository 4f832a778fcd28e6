package io.zonal.model.penalised;

import io.zonal.api.Matrix;
import io.zonal.api.spi.Trial;
import io.zonal.model.PenalisedModel;
import io.zonal.model.Sums;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;

/**
 * The predictor that was chosen, and why.
 *
 * @param own its own directions, if they replace those that were found
 * @param scores how it did on held-out rows, if any could be held out
 * @param linearScores how a ridge, or penalised logistic, regression did on the same rows
 * @param rows those that it was fitted to, in random order
 * @param wild those that were left out for their target
 * @param folds the same kind of predictor, fitted without some of the rows
 * @param held those rows, with what it gave for them
 */
public record Outcome(
        PenalisedModel model,
        Optional<Own> own,
        Optional<Scores> scores,
        Optional<Scores> linearScores,
        RowSet rows,
        RowSet wild,
        List<FoldModel> folds,
        Optional<HeldOutRows> held,
        List<String> notes,
        List<String> warnings) {
    /**
     * Directions that the predictor found for itself.
     *
     * @param indices the steepest first
     * @param trial how they predicted the target's whole law
     * @param onHalf fits their loadings again to the half of the rows that a seed picks, unless one moves only the noise
     */
    public record Own(Sums indices, Trial trial, Optional<LongFunction<Matrix>> onHalf) {}
}
