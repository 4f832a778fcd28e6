package io.zonal.estimators.gradient;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.core.LinearAlgebra;
import io.zonal.toolkit.plugin.Parallel;
import io.zonal.toolkit.polynomials.Counting;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A maximum of minima of linear pieces, plus a constant. Every ReLU network without biases, however deep, is one.
 *
 * @param pieces one linear form in each row
 * @param clauses the pieces in each minimum, as bits
 */
record LatticePolynomial(Matrix pieces, List<Integer> clauses, double constant) implements Serializable {
    /** The steepest piece, in standard deviations of the label. */
    private static final double STEEPEST = 2.4;

    double at(double[] indices) {
        return constant + Vectors.dot(gradient(indices), indices);
    }

    double[] gradient(double[] indices) {
        return pieces.row(activePiece(indices));
    }

    private int activePiece(double[] indices) {
        double[] values = pieces.times(indices);
        Comparator<Integer> byValue = Comparator.comparingDouble(piece -> values[piece]);
        return clauses.stream()
                .map(clause -> IntStream.range(0, values.length)
                        .filter(p -> (clause >> p & 1) == 1)
                        .boxed()
                        .min(byValue)
                        .orElseThrow())
                .max(byValue)
                .orElseThrow();
    }

    /** Takes its slopes off the net, by least squares with each row on the piece that it has now. */
    LatticePolynomial refitted(Matrix indices, double[] labels, LinearAlgebra algebra) {
        int rank = indices.columns();
        int last = pieces.rows() * rank;
        int[] active =
                Arrays.stream(indices.toArray()).mapToInt(this::activePiece).toArray();
        Matrix design = Matrix.of(
                labels.length,
                last + 1,
                (i, j) -> j == last ? 1 : j / rank == active[i] ? indices.get(i, j % rank) : 0);
        double[] change = algebra.solve(
                design,
                IntStream.range(0, labels.length)
                        .mapToDouble(i -> labels[i] - at(indices.row(i)))
                        .toArray());
        return new LatticePolynomial(
                pieces.plus(Matrix.of(pieces.rows(), rank, (p, a) -> change[p * rank + a])),
                clauses,
                constant + change[last]);
    }

    /** Returns how many there are with so many pieces, from a net with so many slopes along each index. */
    static double count(int rank, int pieces, int slopes) {
        return Counting.monomials((int) Math.min(1e6, Math.pow(slopes, rank)), pieces)
                * shapes(pieces).size();
    }

    /** Lists the sets of clauses in which none contains another. */
    private static List<List<Integer>> shapes(int pieces) {
        return IntStream.range(1, 1 << ((1 << pieces) - 1))
                .mapToObj(set -> IntStream.range(1, 1 << pieces)
                        .filter(clause -> ((set >> (clause - 1)) & 1) == 1)
                        .boxed()
                        .toList())
                .filter(clauses ->
                        clauses.stream().noneMatch(a -> clauses.stream().anyMatch(b -> !a.equals(b) && (a & b) == a)))
                .toList();
    }

    /** Tries them all on a standardised label, and returns the one with the least squared error. */
    static LatticePolynomial best(Matrix indices, double[] labels, int pieces, int slopes, Core core) {
        int rank = indices.columns();
        Matrix net = Matrix.of(
                (int) Math.pow(slopes, rank),
                rank,
                (form, a) -> STEEPEST
                        * (2.0 * (Math.floorDiv(form, (int) Math.pow(slopes, a)) % slopes) / (slopes - 1) - 1));
        double[][] values = net.times(indices.transpose()).toArray();
        List<List<Integer>> shapes = shapes(pieces);
        return Collections.min(
                        Parallel.map(
                                core,
                                net.rows(),
                                first -> new Enumeration(net, values, labels, shapes, pieces).from(first)),
                        Comparator.comparingDouble(Fitted::error))
                .polynomial;
    }

    private record Fitted(LatticePolynomial polynomial, double error) {}

    /** Goes through the choices of pieces in ascending order, and keeps each clause's minimum as pieces are added. */
    private static final class Enumeration {
        private final Matrix net;
        private final double[][] values;
        private final double[] labels;
        private final List<List<Integer>> shapes;
        private final int[] chosen;
        private final double[][] minima;
        private final double[] maxima;
        private Fitted best;

        Enumeration(Matrix net, double[][] values, double[] labels, List<List<Integer>> shapes, int pieces) {
            this.net = net;
            this.values = values;
            this.labels = labels;
            this.shapes = shapes;
            this.chosen = new int[pieces];
            this.minima = new double[1 << pieces][labels.length];
            this.maxima = new double[labels.length];
            this.best = new Fitted(new LatticePolynomial(net.firstRows(1), List.of(1), 0), Double.POSITIVE_INFINITY);
            Arrays.fill(minima[0], Double.POSITIVE_INFINITY);
        }

        Fitted from(int firstForm) {
            choose(0, firstForm);
            return best;
        }

        private void choose(int piece, int form) {
            chosen[piece] = form;
            for (int clause = 0; clause < 1 << piece; clause++) {
                for (int i = 0; i < labels.length; i++) {
                    minima[clause | 1 << piece][i] = Math.min(minima[clause][i], values[form][i]);
                }
            }
            if (piece == chosen.length - 1) {
                shapes.forEach(this::consider);
            } else {
                IntStream.range(form, net.rows()).forEach(next -> choose(piece + 1, next));
            }
        }

        private void consider(List<Integer> clauses) {
            Arrays.fill(maxima, Double.NEGATIVE_INFINITY);
            for (int clause : clauses) {
                for (int i = 0; i < labels.length; i++) {
                    maxima[i] = Math.max(maxima[i], minima[clause][i]);
                }
            }
            double sum = 0;
            double squares = 0;
            for (int i = 0; i < labels.length; i++) {
                sum += labels[i] - maxima[i];
                squares += (labels[i] - maxima[i]) * (labels[i] - maxima[i]);
            }
            double error = squares - sum * sum / labels.length;
            if (error < best.error) {
                best = new Fitted(
                        new LatticePolynomial(
                                Matrix.of(chosen.length, net.columns(), (p, a) -> net.get(chosen[p], a)),
                                clauses,
                                sum / labels.length),
                        error);
            }
        }
    }
}
