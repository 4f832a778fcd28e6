package io.zonal.training;

import com.google.common.math.Quantiles;
import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.LinkNetwork;
import io.zonal.toolkit.plugin.Symmetric;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Where most rows lie along some indices. It is their mean and covariance unless the tails are heavy. Then a few rows would set those,
 * and leave all others in a speck that no link can resolve.
 *
 * @param centre in the whitened indices
 */
record Bulk(PrincipalIndices.Whitening whitening, List<Double> centre, boolean hasHeavyTails) {
    /** A row is drawn in to so many times the median distance from the centre. */
    private static final double REACH = 4;

    /** The tails are heavy if that takes half the variance. */
    private static final double HEAVY = 2;

    private static final int ROUNDS = 8;

    /** Takes points whose mean is 0, and iterates Huber's estimator from their covariance. */
    static Bulk of(Matrix points, Task task) {
        double[][] indices = PrincipalIndices.sample(points, task);
        int rank = points.columns();
        PrincipalIndices.Whitening plain = PrincipalIndices.whitening(indices, task);
        double[] centre = Arrays.stream(Matrix.ofRows(indices).transpose().toArray())
                .mapToDouble(Quantiles.median()::compute)
                .toArray();
        double[][] centred = Matrix.of(indices.length, rank, (i, a) -> indices[i][a] - centre[a])
                .toArray();
        PrincipalIndices.Whitening robust = plain;
        for (int round = 0; round < ROUNDS; round++) {
            double[] distances = Arrays.stream(centred)
                    .map(robust.toWhite()::times)
                    .mapToDouble(Vectors::norm)
                    .toArray();
            double reach = REACH * Quantiles.median().compute(distances);
            robust = PrincipalIndices.whitening(
                    IntStream.range(0, centred.length)
                            .mapToObj(i -> Vectors.scaled(
                                    reach > 0 && distances[i] > reach ? reach / distances[i] : 1, centred[i]))
                            .toArray(double[][]::new),
                    task);
        }
        return Symmetric.sumOfSquares(robust.toWhite().times(plain.fromWhite())) > HEAVY * rank
                ? new Bulk(robust, Doubles.asList(robust.toWhite().times(centre)), true)
                : whole(points, task);
    }

    /** Takes the mean and the covariance, whatever the tails. */
    static Bulk whole(Matrix points, Task task) {
        return new Bulk(PrincipalIndices.whitening(points, task), Collections.nCopies(points.columns(), 0.0), false);
    }

    /** Returns a link of the whitened indices, moved to the centre. */
    LinkNetwork centred(LinkNetwork link) {
        return link.after(Matrix.identity(centre.size()), Vectors.scaled(-1, Doubles.toArray(centre)));
    }
}
