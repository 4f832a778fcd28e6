package io.zonal.estimators.spectral;

import io.zonal.api.BadInputException;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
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
import java.util.Comparator;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Plan and Vershynin's estimator: the {@code u} that maximises {@code u . mean(y x)} under {@code |u|_2 <= 1} and {@code |u| <=
 * sqrt(s)}, in the norm of some {@link Structure}. That is the mean, soft-thresholded until the second constraint holds.
 */
record SparseLinear(Optional<Integer> sparsity, Structure.Kind set, int width, Core core) implements Estimator {

    /** Provides {@code sparse-linear}. */
    public static final class Provider extends CoreEstimatorProvider {
        private static final Option<Optional<Integer>> SPARSITY = Option.integer(
                        "sparsity",
                        "s, about the number of predictors or groups that matter, or the matrix's rank",
                        1,
                        1,
                        100_000)
                .orAuto();
        private static final Option<Structure.Kind> SET =
                Option.choice("set", "what is known of the direction", Structure.Kind.SPARSE);
        private static final Option<Integer> WIDTH =
                Option.integer("width", "consecutive predictors in a group, or in a row of the matrix", 1, 1, 10_000);

        public Provider() {
            super(
                    "sparse-linear",
                    "the direction with few predictors, or another structure, that correlates most with y",
                    Traits.of(Trait.NEEDS_UNROTATED, Trait.HANDLES_WIDE).upToRank(1),
                    SPARSITY,
                    SET,
                    WIDTH);
        }

        @Override
        public Estimator create(Options options) {
            Structure.Kind set = options.get(SET);
            if ((set == Structure.Kind.GROUPS || set == Structure.Kind.LOW_RANK) != (options.get(WIDTH) > 1)) {
                throw new BadInputException(
                        "set=groups and set=low-rank need a 'width' of 2 or more, and no other set takes one");
            }
            return new SparseLinear(options.get(SPARSITY), set, options.get(WIDTH), core());
        }
    }

    @Override
    public Estimate estimate(Problem problem) {
        Samples samples = Rows.withStandardLabel("'sparse-linear'", problem, core.moments());
        // A dropped input keeps its place, so that the groups are those of the table.
        int inputs = samples.dimension() + problem.facts().droppedInputs().size();
        Set<Integer> dropped = Set.copyOf(problem.facts().droppedInputs());
        int[] places =
                IntStream.range(0, inputs).filter(j -> !dropped.contains(j)).toArray();
        if (inputs % width != 0) {
            throw new BadInputException("the " + inputs + " predictors do not fill rows of width " + width);
        }
        double[] usable = core.moments().cross(samples).row(0);
        double[] mean = new double[inputs];
        IntStream.range(0, places.length).forEach(k -> mean[places[k]] = usable[k]);
        Structure parts = Structure.of(set, mean, width, core.algebra());
        double[] sizes = parts.sizes();
        double largest = Arrays.stream(sizes).max().orElseThrow();
        if (!(largest > 0)) {
            throw new BadInputException("the target is exactly uncorrelated with every predictor");
        }
        double threshold =
                sparsity.map(s -> constrained(sizes, s, largest)).orElseGet(() -> chosen(parts, samples, largest));
        double[] shrunk = parts.shrunk(threshold);
        return Estimate.of(Subspace.spanning(
                        Arrays.stream(places).mapToDouble(j -> shrunk[j]).toArray()))
                .withNote("kept "
                        + Arrays.stream(sizes).filter(size -> size > threshold).count() + " of " + sizes.length
                        + (width == 1 ? " predictors" : set == Structure.Kind.GROUPS ? " groups" : " singular values"));
    }

    private static double constrained(double[] sizes, int s, double largest) {
        double low = 0;
        double high = largest * (1 - 1e-9);
        while (high - low > 1e-12 * largest) {
            double middle = (low + high) / 2;
            double[] left =
                    Arrays.stream(sizes).map(size -> Math.max(0, size - middle)).toArray();
            if (Arrays.stream(Vectors.unit(left)).sum() > Math.sqrt(s)) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** By Stein's lemma, {@code u . mean - noise * freedom} estimates the product of {@code u} with the true mean. */
    private double chosen(Structure parts, Samples samples, double largest) {
        int d = samples.dimension();
        double noise =
                core.moments().meanLabels(samples.withLabels(1, (y, r, result) -> result[0] = y[0] * y[0] * r * r))[0]
                        / d
                        / samples.totalWeight();
        double beyondNoise = Math.sqrt(noise)
                * (4 + Math.sqrt(width) + (set == Structure.Kind.LOW_RANK ? Math.sqrt(d / (double) width) : 0));
        double[] mean = parts.shrunk(0);
        return DoubleStream.iterate(
                        0,
                        threshold -> threshold < Math.min(largest, beyondNoise),
                        threshold -> threshold + Math.sqrt(noise) / 4)
                .boxed()
                .max(Comparator.comparingDouble(threshold -> {
                    double[] u = parts.shrunk(threshold);
                    return (Vectors.dot(u, mean) - noise * parts.freedom(threshold)) / Vectors.norm(u);
                }))
                .orElseThrow();
    }

    @Override
    public OptionalDouble work(Problem problem) {
        return OptionalDouble.of(
                10.0 * problem.samples().rows() * problem.samples().dimension());
    }
}
