package io.zonal.core.simd.harmonic;

import io.zonal.api.Vectors;
import io.zonal.toolkit.polynomials.Gegenbauer;
import io.zonal.toolkit.polynomials.Polynomial;
import java.util.function.DoubleBinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;

/**
 * Algebra on packed symmetric tensors. A tensor {@code V} is also the polynomial {@code V[x, ..., x]}, whose
 * coefficients are its entries times their multiplicities. Arguments are never changed.
 */
record SymmetricTensors(Monomials monomials) {
    /** The slices that are mapped together, so that they stay in cache while the map is read once. */
    private static final int SLICES = 8;

    double[] toCoefficients(double[] entries, int order) {
        return rescale(entries, order, (value, multiplicity) -> value * multiplicity);
    }

    double[] fromCoefficients(double[] coefficients, int order) {
        return rescale(coefficients, order, (value, multiplicity) -> value / multiplicity);
    }

    /** Returns the coordinates in which inner products are those of the full tensors. */
    double[] toIsometric(double[] entries, int order) {
        return rescale(entries, order, (value, multiplicity) -> value * Math.sqrt(multiplicity));
    }

    double[] fromIsometric(double[] coordinates, int order) {
        return rescale(coordinates, order, (value, multiplicity) -> value / Math.sqrt(multiplicity));
    }

    private double[] rescale(double[] values, int order, DoubleBinaryOperator rule) {
        double[] multiplicities = monomials.multiplicities(order);
        double[] result = new double[multiplicities.length];
        for (int k = 0; k < result.length; k++) {
            result[k] = rule.applyAsDouble(values[k], multiplicities[k]);
        }
        return result;
    }

    /** Contracts two indices. */
    double[] trace(double[] entries, int order) {
        int d = monomials.dimension();
        int[] diagonal = monomials.joinsWithDiagonal(order - 2);
        double[] trace = new double[monomials.count(order - 2)];
        for (int p = 0; p < trace.length; p++) {
            for (int i = 0; i < d; i++) {
                trace[p] += entries[diagonal[p * d + i]];
            }
        }
        return trace;
    }

    /** Projects on the traceless tensors: {@code sum_j g_j |x|^2j tr^j V}, with g from the monic Gegenbauer polynomial. */
    double[] traceless(double[] entries, int order) {
        Polynomial monic = new Gegenbauer(monomials.dimension()).monic(order);
        return fromCoefficients(tracelessCoefficients(entries, order, monic), order);
    }

    private double[] tracelessCoefficients(double[] entries, int order, Polynomial monic) {
        double[] sum = Vectors.scaled(monic.coefficient(order), toCoefficients(entries, order));
        if (order >= 2) {
            int d = monomials.dimension();
            double[] inner = tracelessCoefficients(trace(entries, order), order - 2, monic);
            int[] diagonal = monomials.joinsWithDiagonal(order - 2);
            for (int p = 0; p < inner.length; p++) {
                for (int i = 0; i < d; i++) {
                    sum[diagonal[p * d + i]] += inner[p];
                }
            }
        }
        return sum;
    }

    /**
     * Returns the coefficients of {@code Sym(M V)}: a map {@code M} from tensors of order {@code in} to those of order
     * {@code out} acts on some indices of {@code V}, and the other {@code spare} indices pass through.
     *
     * @param map takes coefficients and returns entries
     */
    double[] applyToSome(UnaryOperator<double[][]> map, int in, int out, double[] entries, int spare) {
        if (spare == 0) {
            return toCoefficients(map.apply(new double[][] {toCoefficients(entries, in)})[0], out);
        }
        int[] sources = monomials.joins(spare, in);
        int[] targets = monomials.joins(spare, out);
        double[] spareWeights = monomials.multiplicities(spare);
        double[] inWeights = monomials.multiplicities(in);
        double[] outWeights = monomials.multiplicities(out);

        double[] result = new double[monomials.count(spare + out)];
        for (int first = 0; first < spareWeights.length; first += SLICES) {
            double[][] slices = new double[Math.min(SLICES, spareWeights.length - first)][inWeights.length];
            for (int k = 0; k < slices.length; k++) {
                gather(entries, sources, first + k, inWeights, slices[k]);
            }
            double[][] images = map.apply(slices);
            for (int k = 0; k < slices.length; k++) {
                scatter(Vectors.scaled(spareWeights[first + k], images[k]), outWeights, targets, first + k, result);
            }
        }
        return result;
    }

    /** Copies the entries that one row of a table of joins names, each times its weight. */
    private static void gather(double[] entries, int[] joins, int row, double[] weights, double[] slice) {
        for (int q = 0; q < slice.length; q++) {
            slice[q] = weights[q] * entries[joins[row * slice.length + q]];
        }
    }

    /** Adds a slice back in the same way. */
    private static void scatter(double[] slice, double[] weights, int[] joins, int row, double[] entries) {
        for (int q = 0; q < slice.length; q++) {
            entries[joins[row * slice.length + q]] += weights[q] * slice[q];
        }
    }

    /** Returns {@code V V' x}, where {@code V} is a tensor laid out with {@code d} rows. */
    double[] foldedProduct(double[] entries, int order, double[] x) {
        int d = monomials.dimension();
        int[] joins = monomials.joins(order - 1, 1);
        double[] weights = monomials.multiplicities(order - 1);
        double[] ones = DoubleStream.generate(() -> 1).limit(d).toArray();
        double[] slice = new double[d];
        double[] product = new double[d];
        for (int p = 0; p < weights.length; p++) {
            gather(entries, joins, p, ones, slice);
            Vectors.addScaled(product, weights[p] * Vectors.dot(slice, x), slice);
        }
        return product;
    }
}
