package io.zonal.core.simd.harmonic;

import io.zonal.api.data.Samples;
import io.zonal.core.simd.kernel.Factors;
import io.zonal.core.simd.kernel.TiledPolynomial;
import io.zonal.core.simd.lanes.Backend;
import io.zonal.core.simd.lanes.Primitives;
import java.util.function.UnaryOperator;

/**
 * A moment {@code sum_i f_i z_i^(a+b)} as a matrix between tensors of orders {@code a} and {@code b}. Its products take
 * the coefficients of a polynomial {@code V} and return the entries of {@code sum_i f_i V(z_i) z_i^order}.
 *
 * @param toLeft the product that gives order {@code a}
 * @param toRight the product that gives order {@code b}
 */
record MomentMatrix(UnaryOperator<double[]> toLeft, UnaryOperator<double[]> toRight) {
    /** Lays out a packed moment, for quick products. */
    static MomentMatrix stored(double[] moment, int left, int right, Monomials monomials, Backend backend) {
        double[][] rows = new double[monomials.count(left)][monomials.count(right)];
        monomials.forEachJoin(left, right, (p, q, joined) -> rows[p][q] = moment[joined]);
        return new MomentMatrix(
                coefficients -> {
                    Primitives loops = backend.newPrimitives();
                    double[] product = new double[rows.length];
                    for (int p = 0; p < rows.length; p++) {
                        product[p] = loops.dot(rows[p], coefficients);
                    }
                    return product;
                },
                coefficients -> {
                    Primitives loops = backend.newPrimitives();
                    double[] product = new double[rows[0].length];
                    for (int p = 0; p < rows.length; p++) {
                        loops.addScaled(product, coefficients[p], rows[p]);
                    }
                    return product;
                });
    }

    /** Stores nothing: each product is one pass, which evaluates and accumulates while a block is in cache. */
    static MomentMatrix streamed(Samples samples, Factors factors, int left, int right) {
        int d = samples.dimension();
        return new MomentMatrix(
                coefficients -> factors.times(new TiledPolynomial(d, right, coefficients))
                        .moment(samples, left),
                coefficients -> factors.times(new TiledPolynomial(d, left, coefficients))
                        .moment(samples, right));
    }
}
