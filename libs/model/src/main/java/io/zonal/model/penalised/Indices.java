package io.zonal.model.penalised;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.LinearAlgebra;
import io.zonal.model.Sums;
import io.zonal.toolkit.Symmetric;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Indices {@code u = W s} of shaped terms {@code s = c z + B a}, where {@code z} is a straight term and {@code B} its bends. One
 * shape serves all indices. Without curves {@code s = z}.
 */
final class Indices {
    final Matrix weights;

    /** The {@code a} of each curve; none if the terms are straight. */
    final double[][] bends;

    /** The shaped terms, and the indices, at each row. */
    final double[][] shaped;

    final double[][] values;

    private final TermValues terms;
    private final double[] straightness;

    /** Scales each shape to the mean square of its straight term, and its weights to match. */
    Indices(TermValues terms, Matrix weights, double[] straightness, double[][] bends) {
        this.terms = terms;
        this.shaped = terms.straight.clone();
        this.straightness = straightness.clone();
        this.bends = bends.clone();
        double[] sizes = new double[shaped.length];
        Arrays.fill(sizes, 1);
        for (int c = 0; c < bends.length; c++) {
            int t = terms.terms.curved.get(c).term();
            double[] shape = terms.bent(c, bends[c]);
            Vectors.addScaled(shape, straightness[t], terms.straight[t]);
            double size = Vectors.norm(shape) / Vectors.norm(terms.straight[t]);
            sizes[t] = size > 0 ? size : 1;
            shaped[t] = Vectors.scaled(1 / sizes[t], shape);
            this.straightness[t] /= sizes[t];
            this.bends[c] = Vectors.scaled(1 / sizes[t], bends[c]);
        }
        this.weights = Matrix.of(weights.rows(), sizes.length, (a, t) -> weights.get(a, t) * sizes[t]);
        this.values = Arrays.stream(this.weights.toArray()).map(this::along).toArray(double[][]::new);
    }

    int rank() {
        return weights.rows();
    }

    /** Returns the index that has some weights. */
    double[] along(double[] direction) {
        double[] index = new double[terms.rows];
        for (int t = 0; t < shaped.length; t++) {
            Vectors.addScaled(index, direction[t], shaped[t]);
        }
        return index;
    }

    /** Returns the mean product of each shaped term with some values. */
    double[] productsWith(double[] other) {
        return Arrays.stream(shaped)
                .mapToDouble(term -> Vectors.dot(term, other) / terms.rows)
                .toArray();
    }

    Indices with(Matrix otherWeights) {
        return with(otherWeights, bends);
    }

    Indices with(Matrix otherWeights, double[][] otherBends) {
        return new Indices(terms, otherWeights, straightness, otherBends);
    }

    Indices on(TermValues otherRows) {
        return new Indices(otherRows, weights, straightness, bends);
    }

    /** Returns the matrix that makes some indices uncorrelated, with a mean square of 1, and moves them least. */
    static Matrix whitener(double[][] values, LinearAlgebra algebra) {
        Matrix products =
                Matrix.of(values.length, values.length, (a, b) -> Vectors.dot(values[a], values[b]) / values[a].length);
        double floor = 1e-12 * products.trace() + Double.MIN_NORMAL;
        return Symmetric.map(products, variance -> 1 / Math.sqrt(Math.max(floor, variance)), algebra);
    }

    Sums sums() {
        return terms.terms.sums(
                Matrix.of(rank(), shaped.length, (a, t) -> weights.get(a, t) * straightness[t]),
                IntStream.range(0, bends.length)
                        .mapToObj(c -> Matrix.ofRows(
                                        weights.column(terms.terms.curved.get(c).term()))
                                .transpose()
                                .times(Matrix.ofRows(bends[c])))
                        .toList());
    }
}
