package io.zonal.estimators.gradient;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.core.Eigenpairs;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.toolkit.plugin.CoreEstimatorProvider;
import io.zonal.toolkit.plugin.Rows;
import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * The mean outer product of the gradients of the smoothed link {@code E f(t + h z)}, at random anchors {@code t}, as Yuan, Xu, Kpotufe
 * and Hsu estimate it. By Stein's lemma a gradient is {@code mean(rho y (x - t)) / h^2}, where {@code rho} is the density of {@code
 * t + h z} over that of {@code x}. Each product takes its two factors from different halves of the rows, so their noise cancels.
 */
record SmoothedGradients(int anchors, double reach, double bandwidth, Core core) implements Estimator {

    /** Provides {@code smoothed-opg}. */
    public static final class Provider extends CoreEstimatorProvider {
        private static final Option<Integer> ANCHORS =
                Option.integer("anchors", "points at which to take a gradient", 256, 2, 4096);
        private static final Option<Double> REACH = Option.real(
                "reach", "their distance from the centre; more sees higher degrees, and more noise", 1.2, 0.01, 5);
        private static final Option<Double> BANDWIDTH =
                Option.real("bandwidth", "h, the deviation of the smoothing", 1, 0.1, 1.4);

        public Provider() {
            super(
                    "smoothed-opg",
                    "the outer product of smoothed gradients, from weighted means and no local fits",
                    Traits.of(Trait.TAKES_WEIGHTS),
                    ANCHORS,
                    REACH,
                    BANDWIDTH);
        }

        @Override
        public Estimator create(Options options) {
            return new SmoothedGradients(options.get(ANCHORS), options.get(REACH), options.get(BANDWIDTH), core());
        }
    }

    @Override
    public Estimate estimate(Problem problem) {
        Samples rows = Rows.standardised("'smoothed-opg'", problem, core.moments());
        RandomGenerator random = Seeds.generator(problem.seed(), "anchors");
        Matrix places = Matrix.ofRows(Stream.generate(
                        () -> Vectors.scaled(reach, Vectors.unit(Vectors.gaussian(rows.dimension(), random))))
                .limit(anchors)
                .toArray(double[][]::new));
        long seed = Seeds.derive(problem.seed(), "halves");
        Matrix products = gradients(rows.fold(seed, 0, 0.5), places)
                .transpose()
                .times(gradients(rows.fold(seed, 0.5, 1), places));
        Eigenpairs pairs =
                core.algebra().eigen(products.plus(products.transpose()).times(0.5 / anchors));
        return new OuterProduct(pairs).leading(problem.rank());
    }

    private Matrix gradients(Samples half, Matrix places) {
        if (half.rows() == 0) {
            throw new BadInputException("'smoothed-opg' needs enough distinct rows to split them in two");
        }
        double variance = bandwidth * bandwidth;
        double constant = -reach * reach / (2 * variance) - half.dimension() * Math.log(bandwidth);
        Samples weighted = half.withIndices(places)
                .withLabels(
                        anchors,
                        (labels, radius, result) -> Arrays.setAll(
                                result,
                                k -> labels[0]
                                        * Math.exp(labels[1 + k] / variance
                                                + radius * radius * (1 - 1 / variance) / 2
                                                + constant)));
        Matrix moments = core.moments().cross(weighted);
        double[] means = core.moments().meanLabels(weighted);
        return Matrix.of(
                anchors, half.dimension(), (k, j) -> (moments.get(k, j) - means[k] * places.get(k, j)) / variance);
    }

    @Override
    public OptionalDouble work(Problem problem) {
        return OptionalDouble.of((double) problem.samples().rows()
                * anchors
                * (6 * problem.samples().dimension() + 1000));
    }
}
