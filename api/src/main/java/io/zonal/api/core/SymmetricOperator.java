package io.zonal.api.core;

import io.zonal.api.Matrix;

/** A symmetric matrix, known only through its products. */
public interface SymmetricOperator {
    /** Returns the length of its vectors. */
    int size();

    /** Returns its product with a vector. */
    double[] apply(double[] vector);

    /** Views a dense symmetric matrix as an operator. */
    static SymmetricOperator of(Matrix matrix) {
        return new SymmetricOperator() {
            @Override
            public int size() {
                return matrix.rows();
            }

            @Override
            public double[] apply(double[] vector) {
                return matrix.times(vector);
            }
        };
    }
}
