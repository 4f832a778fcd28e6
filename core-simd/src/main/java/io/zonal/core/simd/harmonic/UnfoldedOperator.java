package io.zonal.core.simd.harmonic;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Route;
import io.zonal.api.core.SymmetricOperator;
import io.zonal.api.core.TensorOperator;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A map of traceless tensors, as an operator on all symmetric ones.
 *
 * @param tensors the algebra in this dimension
 * @param order the order of the tensors
 * @param map the product, on the entries of a traceless tensor
 * @param route how it is computed
 */
record UnfoldedOperator(SymmetricTensors tensors, int order, UnaryOperator<double[]> map, Route route)
        implements TensorOperator {
    @Override
    public int size() {
        return tensors.monomials().count(order);
    }

    @Override
    public double[] apply(double[] vector) {
        return tensors.toIsometric(map.apply(tensors.traceless(tensors.fromIsometric(vector, order), order)), order);
    }

    @Override
    public SymmetricOperator fold(Matrix vectors, double[] weights) {
        double[] factors = weights.clone();
        List<double[]> entries = Arrays.stream(vectors.toArray())
                .map(vector -> tensors.fromIsometric(vector, order))
                .toList();
        return new SymmetricOperator() {
            @Override
            public int size() {
                return tensors.monomials().dimension();
            }

            @Override
            public double[] apply(double[] x) {
                double[] sum = new double[size()];
                for (int k = 0; k < factors.length; k++) {
                    Vectors.addScaled(sum, factors[k], tensors.foldedProduct(entries.get(k), order, x));
                }
                return sum;
            }
        };
    }
}
