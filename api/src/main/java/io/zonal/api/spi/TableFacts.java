package io.zonal.api.spi;

import io.zonal.api.Matrix;
import java.util.List;
import java.util.Optional;

/**
 * What is known of the table behind a {@link Problem}'s samples.
 *
 * @param classes their number, if the label is their code 0, 1, ..., which has no order; otherwise 0
 * @param hasWeights whether the user gave weights, which only a plugin with {@link Trait#TAKES_WEIGHTS} meets
 * @param hasDependentRows whether rows come in groups or in time. Folds allow for that, but a shuffle of single rows does not
 * @param droppedInputs the positions of the inputs that the samples leave out as constant or redundant
 * @param unmixing as {@link Problem#unmixing} gives it
 * @param gradientProducts the mean outer product of the label's gradient in the coordinates of the samples, if the table holds gradients
 */
public record TableFacts(
        int classes,
        boolean hasWeights,
        boolean hasDependentRows,
        List<Integer> droppedInputs,
        Optional<Matrix> unmixing,
        Optional<Matrix> gradientProducts) {
    /** Copies the list. */
    public TableFacts {
        droppedInputs = List.copyOf(droppedInputs);
    }

    /** Returns those of independent rows whose inputs are as in the table. */
    public static TableFacts of(int classes, boolean hasWeights) {
        return new TableFacts(classes, hasWeights, false, List.of(), Optional.empty(), Optional.empty());
    }
}
