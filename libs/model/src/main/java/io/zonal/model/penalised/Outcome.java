package io.zonal.model.penalised;

import io.zonal.api.spi.Trial;
import io.zonal.model.PenalisedModel;
import io.zonal.model.Sums;
import java.util.List;
import java.util.Optional;

/**
 * The predictor that was chosen, and why.
 *
 * @param ownIndices its own indices, the steepest first, if they replace the directions that were found
 * @param trial how those predicted the target's whole law
 * @param scores how it did on held-out rows, if any could be held out
 * @param linearScores how a ridge, or penalised logistic, regression did on the same rows
 */
public record Outcome(
        PenalisedModel model,
        Optional<Sums> ownIndices,
        Optional<Trial> trial,
        Optional<Scores> scores,
        Optional<Scores> linearScores,
        List<String> notes,
        List<String> warnings) {}
