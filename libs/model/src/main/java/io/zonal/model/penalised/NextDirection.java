package io.zonal.model.penalised;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.ComputedColumns;
import io.zonal.api.core.Factorisation;
import io.zonal.api.core.Regressions;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Proposes directions in which the residuals bend: alone, or together with the present indices. */
final class NextDirection {
    /** Enough for the power method to come near a leading eigenvector, which is only a start. */
    private static final int ROUNDS = 25;

    /** A proposal with less of its mean square outside the present indices adds nothing. */
    private static final double LEAST_NEW = 1e-6;

    /** Second moments of residuals are far noisier than the fit, so their penalty is this many times that of an index. */
    private static final double CAUTION = 10;

    private final Indices indices;
    private final int rows;

    /** The products of the shaped terms, weighted by the residuals. */
    private final Matrix bending;

    /** Their plain products, with the penalty, which measure the length of a direction. */
    private final Factorisation lengths;

    private final double[] termSquares;
    private final List<double[]> products;

    NextDirection(Training training, Indices indices, LinkFit link, double variance) {
        this.indices = indices;
        this.rows = training.response().rows;
        Response.Working working = training.response().working(link.regression.eta, 0);
        double[] residuals = new double[rows];
        Arrays.setAll(residuals, i -> working.weights()[i] * (working.response()[i] - link.regression.eta[0][i]));
        ComputedColumns terms = Designs.stored(indices.shaped);
        Regressions sums = training.core().regressions();
        this.bending = sums.gram(terms, residuals);
        Matrix plain =
                sums.gram(terms, working.weights()).plusDiagonal(CAUTION * link.regression.dispersion / variance);
        this.lengths = Solution.factored(plain, training.core().algebra());
        this.termSquares = IntStream.range(0, plain.rows())
                .mapToDouble(t -> plain.get(t, t))
                .toArray();
        this.products = Arrays.stream(indices.values).map(indices::productsWith).toList();
    }

    /** Returns weights of indices that are uncorrelated with the present ones. The hints are indices that were found otherwise. */
    List<double[]> proposals(Optional<double[][]> hints) {
        List<double[]> across =
                Arrays.stream(indices.weights.toArray()).map(bending::times).toList();
        double[] together = across.stream()
                .map(pull -> without(lengths.solve(pull)))
                .max(Comparator.comparingDouble(direction -> strength(direction, across)))
                .orElseThrow();
        double[] column = IntStream.range(0, termSquares.length)
                .boxed()
                .max(Comparator.comparingDouble(t ->
                        across.stream().mapToDouble(pull -> pull[t] * pull[t]).sum() / termSquares[t]))
                .map(t -> IntStream.range(0, termSquares.length)
                        .mapToDouble(s -> s == t ? 1 : 0)
                        .toArray())
                .orElseThrow();
        Stream<double[]> hinted = hints.stream()
                .flatMap(found -> Arrays.stream(found)
                        .map(index -> without(lengths.solve(indices.productsWith(index))))
                        .max(Comparator.comparingDouble(direction -> Vectors.norm(indices.along(direction))))
                        .stream());
        return Stream.concat(Stream.of(together, alone(together), column), hinted)
                .flatMap(direction -> standardised(direction).stream())
                .toList();
    }

    private double strength(double[] direction, List<double[]> across) {
        double length = Vectors.norm(indices.along(direction));
        return length > 0
                ? across.stream()
                        .mapToDouble(pull -> Math.pow(Vectors.dot(pull, direction) / length, 2))
                        .sum()
                : 0;
    }

    /** The leading principal Hessian direction of the residuals. */
    private double[] alone(double[] start) {
        double[] direction = start;
        for (int round = 0; round < ROUNDS && Vectors.norm(direction) > 0; round++) {
            direction = without(lengths.solve(bending.times(Vectors.unit(direction))));
        }
        return direction;
    }

    private double[] without(double[] direction) {
        double[] rest = direction.clone();
        for (int a = 0; a < products.size(); a++) {
            double[] weights = indices.weights.row(a);
            Vectors.addScaled(
                    rest, -Vectors.dot(products.get(a), rest) / Vectors.dot(products.get(a), weights), weights);
        }
        return rest;
    }

    private Optional<double[]> standardised(double[] direction) {
        double[] rest = without(without(direction));
        double length = Vectors.norm(indices.along(rest));
        return length > Math.sqrt(LEAST_NEW) * Vectors.norm(indices.along(direction)) && length > 0
                ? Optional.of(Vectors.scaled(Math.sqrt(rows) / length, rest))
                : Optional.empty();
    }
}
