package io.zonal.estimators.gradient;

import io.zonal.api.Matrix;
import io.zonal.api.core.Core;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.plugin.Parallel;
import io.zonal.toolkit.smoothing.Responses;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The recursive feature machine: kernel ridge regression with the kernel {@code exp(-|M (x - c)|)}, where the mean outer
 * product of each round's gradients gives the next {@code M}. Landmarks {@code c} keep the cost linear in the rows.
 */
record Rfm(Responses.Kind response, int rowLimit, int landmarkLimit, Core core) implements Estimator {
    private static final int ROUNDS = 8;
    private static final double[] RIDGES = {1e-3, 1e-2, 1e-1, 1};

    /** The bandwidth, over the root mean square distance between rows. */
    private static final double BANDWIDTH = 2;

    /** The last fifth of the rows chooses the ridge and the round. */
    private static final double TRAINING = 0.8;

    /** Coefficients have one row per response; the error is on the rows held out. */
    private record Regression(Matrix coefficients, double error) {}

    private record Round(OuterProduct product, double error) {}

    @Override
    public Estimate estimate(Problem problem) {
        KernelSample sample = KernelSample.of(problem, response, rowLimit, "'rfm'", core);
        int landmarks = Math.min(landmarkLimit, (int) (TRAINING * sample.rows()));
        List<Round> rounds = new ArrayList<>(List.of(round(sample, Matrix.identity(sample.dimension()), landmarks)));
        while (rounds.size() < ROUNDS) {
            rounds.add(round(
                    sample,
                    rounds.get(rounds.size() - 1).product().metric((place, share) -> Math.sqrt(share)),
                    landmarks));
        }
        Round best = Collections.min(rounds, Comparator.comparingDouble(Round::error));
        return best.product()
                .leading(problem.rank())
                .withNote(
                        "round " + (rounds.indexOf(best) + 1) + " of " + ROUNDS + ", with " + landmarks + " landmarks");
    }

    private Round round(KernelSample sample, Matrix stretch, int landmarks) {
        int n = sample.rows();
        Matrix stretched = sample.x().times(stretch.transpose());
        double scale = 1
                / (BANDWIDTH * Math.sqrt(2 * core.regressions().gram(stretched).trace() / n));
        Matrix places = stretched.times(scale);
        Matrix centres = places.firstRows(landmarks);
        Matrix distances = core.regressions().distances(places, centres);
        Matrix kernel = Matrix.of(n, landmarks, (i, c) -> Math.exp(-distances.get(i, c)));
        Regression fit = regress(kernel, sample.y());
        // The gradient of exp(-|p - c|) is its value times (c - p) / |p - c|. At the landmark itself it has none.
        double[][] gradients = Parallel.map(core, sample.y().columns(), k -> {
                    Matrix pulls = Matrix.of(
                            n,
                            landmarks,
                            (i, c) -> distances.get(i, c) > 1e-6
                                    ? fit.coefficients().get(k, c) * kernel.get(i, c) / distances.get(i, c)
                                    : 0);
                    Matrix towards = pulls.times(centres);
                    double[] totals = IntStream.range(0, n)
                            .mapToDouble(i -> Arrays.stream(pulls.row(i)).sum())
                            .toArray();
                    return Matrix.of(n, places.columns(), (i, j) -> towards.get(i, j) - totals[i] * places.get(i, j));
                })
                .stream()
                .flatMap(part -> Arrays.stream(part.toArray()))
                .toArray(double[][]::new);
        return new Round(OuterProduct.of(Matrix.ofRows(gradients).times(stretch.times(scale)), core), fit.error());
    }

    private Regression regress(Matrix kernel, Matrix y) {
        int training = (int) (TRAINING * kernel.rows());
        int heldOut = kernel.rows() - training;
        Matrix fitted = kernel.firstRows(training);
        Matrix gram = core.regressions().gram(fitted);
        Matrix cross = y.firstRows(training).transpose().times(fitted);
        Matrix penalty = kernel.firstRows(kernel.columns()).plusDiagonal(1e-6);
        return Collections.min(
                Parallel.map(core, RIDGES.length, k -> {
                    Matrix coefficients = core.algebra().solve(gram.plus(penalty.times(RIDGES[k])), cross);
                    Matrix errors = kernel.block(training, heldOut, 0, kernel.columns())
                            .times(coefficients.transpose())
                            .plus(y.block(training, heldOut, 0, y.columns()).times(-1));
                    return new Regression(
                            coefficients, core.regressions().gram(errors).trace());
                }),
                Comparator.comparingDouble(Regression::error));
    }
}
