package io.zonal.api.core;

import io.zonal.api.Matrix;

/**
 * An operator on symmetric tensors of one order. A vector lists the entries whose indices descend, in lexicographic
 * order, each times the root of its multiplicity, so that inner products are those of the full tensors.
 */
public interface TensorOperator extends SymmetricOperator {
    /**
     * Returns {@code sum_k weights[k] V_k V_k'}, where {@code V_k} is row {@code k} of {@code vectors} laid out with
     * {@code d} rows. Its leading eigenvectors are the directions that the tensors are made of.
     */
    SymmetricOperator fold(Matrix vectors, double[] weights);

    /** Returns how products are computed. */
    Route route();
}
