package io.zonal.model.format;

import io.zonal.api.Matrix;

/**
 * Smooth functions of a few indices {@code u}. Each is a combination of 1, of each index, and of one kernel for each centre:
 * {@code (1 - d)^8 (1 + 8 d)} up to {@code d = 1}, where {@code d} is the length of {@code (u - centre) / radii}. That is
 * Wendland's kernel. It is as smooth as the Matern kernel of order 3/2, and needs no exponential.
 *
 * @param radii one row
 * @param coefficients one row for each function
 */
record Surface(Matrix centres, Matrix radii, Matrix coefficients) {
    /** Returns the kernel at a distance. */
    static double kernel(double distance) {
        double rest = Math.max(0, 1 - distance);
        double square = rest * rest;
        double fourth = square * square;
        return fourth * fourth * (1 + 8 * distance);
    }

    /** Returns their values. */
    double[] at(double[] indices) {
        double[] basis = new double[coefficients.columns()];
        basis[0] = 1;
        System.arraycopy(indices, 0, basis, 1, indices.length);
        for (int c = 0; c < centres.rows(); c++) {
            double square = 0;
            for (int a = 0; a < indices.length; a++) {
                double step = (indices[a] - centres.get(c, a)) / radii.get(0, a);
                square += step * step;
            }
            basis[1 + indices.length + c] = kernel(Math.sqrt(square));
        }
        return coefficients.times(basis);
    }
}
