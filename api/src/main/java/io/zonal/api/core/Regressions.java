package io.zonal.api.core;

import io.zonal.api.Matrix;
import io.zonal.api.data.Samples;

/** The sums over rows that smoothers need. */
public interface Regressions {
    /** The normal equations of a Gauss-Newton step in some axes, whose entries are taken row by row. */
    interface Linearisation {
        /** Returns {@code J'J}, for the Jacobian {@code J} of the residuals. */
        Matrix curvature();

        /** Returns {@code -J' residuals}. */
        double[] descent();
    }

    /** Rows in memory, and a place for each. It is safe for concurrent use. */
    interface Neighbourhoods {
        /** Returns the covariance of the {@code count} rows nearest to one, with weights {@code (1 - (distance / h)^2)^2}. */
        Matrix nearest(int anchor, int count);

        /**
         * Returns the covariance of all rows with weights {@code exp(-distance^2 / 2 h^2)}, divided by {@code h^2}, where
         * {@code 2 h} reaches the {@code count} nearest. Its entries are gradients of the Nadaraya-Watson smoother.
         */
        Matrix gaussian(int anchor, int count);
    }

    /** Returns the weighted mean of {@code v v'}, where {@code v} lists the basis at {@code axes x}, then the labels. */
    Matrix products(Samples samples, Matrix axes, Bumps basis);

    /** Linearises the weighted mean square of the residuals {@code combinations v}, with {@code v} as above. */
    Linearisation linearise(Samples samples, Matrix axes, Bumps basis, Matrix combinations);

    /** Indexes {@code rows} by the distances between the corresponding rows of {@code places}. */
    Neighbourhoods neighbourhoods(Matrix rows, Matrix places);

    /** Returns the distance between each row of {@code rows} and each row of {@code centres}. */
    Matrix distances(Matrix rows, Matrix centres);

    /** Returns {@code rows' rows}. */
    Matrix gram(Matrix rows);

    /** Copies rows into the form in which products with them are quick. */
    Design design(Matrix rows);
}
