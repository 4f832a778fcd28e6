package io.zonal.planner;

import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import io.zonal.api.core.Core;
import io.zonal.api.spi.LabelLaw;
import io.zonal.api.spi.Link;
import io.zonal.toolkit.labels.Channel;
import java.util.Arrays;
import java.util.Comparator;
import java.util.OptionalDouble;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** What can be reached of one index with {@code alpha} rows for each of very many Gaussian predictors. A curve has rows of a squared overlap and its {@code alpha}. */
public final class SingleIndexLimits {
    private static final int POINTS = 25;

    /** The steps of the integral of the gain, which are even in {@code log(1 - q)}. */
    private static final int STEPS = 120;

    /** The information comes from so many indices, with the label cut at so many points. */
    private static final int INDICES = 400;

    private static final int CUTS = 200;

    /** Two steps of the index. The longer spans any jump near the middle of its law. */
    private static final double SHIFT = 1e-5;

    private static final double LONG_SHIFT = 0.02;

    private final Link link;
    private final Channel channel;
    private final boolean isSeenAtDegreeOne;
    private final double radius;
    private final Core core;

    SingleIndexLimits(Link link, Channel channel, boolean isSeenAtDegreeOne, int dimension, Core core) {
        this.isSeenAtDegreeOne = isSeenAtDegreeOne;
        this.link = link;
        this.channel = channel;
        this.radius = Math.sqrt(dimension);
        this.core = core;
    }

    /**
     * Returns the curve of the best spectral method, by Luo, Alghamdi and Lu. With {@code m = E[g^2 | y]}, the squared overlap is {@code 1 / (1 + beta)} where
     * {@code 1 / alpha = E[(m - 1)^2 / (1 + m / beta)]}. The first row is the threshold, at the overlap 0.
     */
    public Matrix spectral() {
        return Matrix.ofRows(overlaps(1)
                .mapToObj(q -> new double[] {
                    q,
                    1
                            / channel.bins().stream()
                                    .mapToDouble(bin -> {
                                        double m = bin.second().get(0, 0);
                                        return bin.chance() * (m - 1) * (m - 1) / (1 + m * q / (1 - q));
                                    })
                                    .sum()
                })
                .toArray(double[][]::new));
    }

    private static DoubleStream overlaps(double limit) {
        return DoubleStream.concat(
                        DoubleStream.of(0), IntStream.range(0, POINTS).mapToDouble(k -> (k + 0.5) / POINTS))
                .filter(q -> q <= limit);
    }

    /**
     * Returns the curve of the best estimator, whatever its time. Its overlap is where the replica potential {@code q + log(1 - q) + alpha G(q)} is largest, with
     * {@code G} the integral of the state evolution's gain. So {@code alpha} is the slope of the convex hull of {@code -q - log(1 - q)} against {@code G}.
     * The first row is the threshold. The grid ends short of 1, so a jump to a perfect overlap is placed a little late.
     */
    public Matrix informationTheoretic() {
        StateEvolution evolution = new StateEvolution(channel, Matrix.identity(1), core);
        double last = 1 - 2 * channel.resolution();
        double[] q = IntStream.rangeClosed(0, STEPS)
                .mapToDouble(k -> -Math.expm1(Math.log1p(-last) * k / STEPS))
                .toArray();
        double[] integrals = new double[q.length];
        for (int k = 1; k < q.length; k++) {
            integrals[k] = integrals[k - 1]
                    + (q[k] - q[k - 1])
                            * evolution
                                    .gain(Matrix.identity(1).times((q[k - 1] + q[k]) / 2))
                                    .get(0, 0);
        }
        double[] slopes = new double[STEPS];
        for (int from = 0; from < STEPS; ) {
            int start = from;
            IntToDoubleFunction slope = to -> (q[start] - q[to] + Math.log1p(-q[start]) - Math.log1p(-q[to]))
                    / (integrals[to] - integrals[start]);
            from = IntStream.rangeClosed(start + 1, STEPS)
                    .boxed()
                    .min(Comparator.comparingDouble(slope::applyAsDouble))
                    .orElseThrow();
            Arrays.fill(slopes, start, from, slope.applyAsDouble(from));
        }
        double local = isSeenAtDegreeOne ? 0 : spectral().get(0, 1);
        return Matrix.ofRows(overlaps(last)
                .mapToObj(overlap -> new double[] {
                    overlap,
                    overlap == 0
                            ? Math.min(local, slopes[0])
                            : between(slopes, STEPS * Math.log1p(-overlap) / Math.log1p(-last) - 0.5)
                })
                .toArray(double[][]::new));
    }

    private static double between(double[] values, double position) {
        int low = (int) Doubles.constrainToRange(position, 0, values.length - 2.0);
        return values[low] + Math.max(0, position - low) * (values[low + 1] - values[low]);
    }

    /** Returns the Fisher information that a label holds on its index, unless the link gives no law, or the information is infinite, as without noise. */
    public OptionalDouble information() {
        if (link.law(new double[1], radius).isEmpty()) {
            return OptionalDouble.empty();
        }
        double fine = information(SHIFT);
        // A label without noise shows at the short step alone, and a jump at the long one.
        boolean isFinite = fine > 0 && fine < 0.01 / (SHIFT * SHIFT) && information(LONG_SHIFT) < 1.2 * fine;
        return isFinite ? OptionalDouble.of(fine) : OptionalDouble.empty();
    }

    /** The squared Hellinger distance of two laws whose indices are {@code h} apart is {@code h^2 / 4} times the information. */
    private double information(double shift) {
        return IntStream.range(0, INDICES)
                        .mapToDouble(k -> {
                            double index = Channel.quantile((k + 0.5) / INDICES);
                            LabelLaw below = link.law(new double[] {index - shift / 2}, radius)
                                    .orElseThrow();
                            LabelLaw above = link.law(new double[] {index + shift / 2}, radius)
                                    .orElseThrow();
                            double middle = (below.mean() + above.mean()) / 2;
                            double spread = Math.sqrt(below.variance() + above.variance());
                            double[] cuts = IntStream.rangeClosed(0, CUTS)
                                    .mapToDouble(c -> middle + 8 * spread * (2.0 * c / CUTS - 1))
                                    .toArray();
                            return IntStream.rangeClosed(0, cuts.length)
                                    .mapToDouble(c -> Math.pow(
                                            Math.sqrt(chance(above, cuts, c)) - Math.sqrt(chance(below, cuts, c)), 2))
                                    .sum();
                        })
                        .average()
                        .orElseThrow()
                * 4
                / (shift * shift);
    }

    private static double chance(LabelLaw law, double[] cuts, int bin) {
        return Math.max(
                0,
                (bin == cuts.length ? 1 : law.cumulative(cuts[bin])) - (bin == 0 ? 0 : law.cumulative(cuts[bin - 1])));
    }
}
