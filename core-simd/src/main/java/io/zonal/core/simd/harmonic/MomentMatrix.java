package io.zonal.core.simd.harmonic;

import io.zonal.api.data.Samples;
import io.zonal.core.simd.kernel.Factors;
import io.zonal.core.simd.kernel.TiledPolynomial;
import io.zonal.core.simd.lanes.Backend;
import io.zonal.core.simd.regression.DenseDesign;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A moment {@code sum_i f_i z_i^(a+b)} as a matrix between tensors of orders {@code a} and {@code b}. Its products take,
 * for each of some polynomials {@code V}, its coefficients, and return the entries of {@code sum_i f_i V(z_i) z_i^order}.
 *
 * @param toLeft the product that gives order {@code a}
 * @param toRight the product that gives order {@code b}
 */
record MomentMatrix(UnaryOperator<double[][]> toLeft, UnaryOperator<double[][]> toRight) {
    /** Lays out a packed moment, for quick products. */
    static MomentMatrix stored(double[] moment, int left, int right, Monomials monomials, Backend backend) {
        double[][] rows = new double[monomials.count(left)][monomials.count(right)];
        monomials.forEachJoin(left, right, (p, q, joined) -> rows[p][q] = moment[joined]);
        return new MomentMatrix(
                polynomials -> new DenseDesign(List.of(rows), backend).times(polynomials), polynomials -> {
                    double[][] products = new double[polynomials.length][rows[0].length];
                    new DenseDesign(List.of(rows), backend).addTransposed(polynomials, products);
                    return products;
                });
    }

    /** Stores nothing: each product is one pass, which evaluates and accumulates while a block is in cache. */
    static MomentMatrix streamed(Samples samples, Factors factors, int left, int right) {
        return new MomentMatrix(pass(samples, factors, right, left), pass(samples, factors, left, right));
    }

    private static UnaryOperator<double[][]> pass(Samples samples, Factors factors, int in, int out) {
        return polynomials -> Arrays.stream(polynomials)
                .map(coefficients -> factors.times(new TiledPolynomial(samples.dimension(), in, coefficients))
                        .moment(samples, out))
                .toArray(double[][]::new);
    }
}
