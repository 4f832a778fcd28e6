package io.zonal.estimators.spectral.passing;

import io.zonal.api.Matrix;

/** What the labels say about the indices of their rows. */
@FunctionalInterface
interface Likelihood {
    /**
     * The derivatives of the labels' log-likelihoods in the means of their priors.
     *
     * @param gradients one column for each row
     * @param curvature minus the sum of the second derivatives
     */
    record Scores(Matrix gradients, Matrix curvature) {}

    /** Takes Gaussian priors on the indices: a column of means for each row, and the variance that all share. */
    Scores scores(Matrix means, Matrix variance);
}
