package io.zonal.model.penalised;

import io.zonal.api.Matrix;
import io.zonal.model.Family;
import java.util.List;
import java.util.Optional;

/**
 * What is asked of the predictor.
 *
 * @param groups the inputs that it may read
 * @param classes the number of classes, or 0 for a number
 * @param found the directions that an estimator found on all rows, as loadings of the inputs
 * @param foundByFold the same without the first fold, without the second, and so on
 * @param latitude how far it may depart from those directions, if at all
 */
public record Request(
        List<InputGroup> groups,
        int classes,
        Matrix found,
        List<Matrix> foundByFold,
        Optional<Latitude> latitude,
        Optional<Family> family,
        Curves curves,
        long seed) {
    /** Whether the columns get curves. */
    public enum Curves {
        /** If held-out rows favour them. */
        AUTO,
        ON,
        OFF
    }

    /**
     * The ranks that it may find for itself.
     *
     * @param isOpen whether the user left the rank to it
     * @param trustsFound whether the inputs are as the estimator assumes, so that it takes convincing evidence to depart
     */
    public record Latitude(int lowestRank, int highestRank, boolean isOpen, boolean trustsFound) {}
}
