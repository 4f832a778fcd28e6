package io.zonal.toolkit.labels;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.spi.KnownLink;
import io.zonal.api.spi.Link;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.gamma.InverseErfc;

/**
 * What a label says about standard Gaussian indices {@code z}, for any link that can sample. The link is run on a fine
 * grid of equal probabilities. Each narrow bin of the label keeps the moments of its points, and an even selection.
 */
public final class Channel {
    /** Beyond it, the grid is too coarse. */
    public static final int HIGHEST_RANK = 4;

    private static final int GRID_BITS = 20;
    private static final int BINS = 256;
    private static final int PILOT_DRAWS = 30_000;

    /** Keeps the variance of an index within a bin above that of rounding. */
    private static final double RIDGE = 1e-6;

    /** The logarithm of the share below which a point is left out. */
    private static final double NEGLIGIBLE = -15;

    private final int rank;
    private final Slices slices;
    private final List<Bin> bins;

    /** The points of each bin, by axis. */
    private final List<double[][]> coordinates;

    /**
     * The indices whose labels fall into one bin.
     *
     * @param chance the probability of the bin
     * @param second {@code E[z z']} within it
     * @param points equally likely points, as rows
     */
    public record Bin(double chance, Matrix second, Matrix points) {}

    /**
     * The derivatives of a label's log-likelihood in the mean of the prior.
     *
     * @param gradient {@code precision (E[z] - mean)}
     * @param curvature minus its derivative
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    public record Score(double[] gradient, Matrix curvature) {
        /** Takes how far the label moves the mean of the indices, and the covariance that it leaves them. */
        public static Score of(double[] shift, Matrix covariance, Matrix precision) {
            return new Score(
                    precision.times(shift),
                    precision.plus(precision.times(covariance).times(precision).times(-1)));
        }
    }

    /** Returns the table of a known link, which is made only once. */
    public static Channel of(KnownLink known, int dimension) {
        return known.remembered(Channel.class, () -> new Channel(known.link(), dimension));
    }

    /** Returns a point of a Kronecker sequence of standard normal vectors, which fills space more evenly than random ones. */
    public static double[] evenlySpread(int position, int rank) {
        return IntStream.of(2, 3, 5, 7)
                .limit(rank)
                .mapToDouble(prime -> quantile(position * Math.sqrt(prime) % 1))
                .toArray();
    }

    /** Tabulates a link, with the radius held at the root of the dimension. */
    public Channel(Link link, int dimension) {
        if (link.rank() > HIGHEST_RANK) {
            throw new BadInputException("a link can be tabulated up to rank " + HIGHEST_RANK + ", not " + link.rank());
        }
        this.rank = link.rank();
        RandomGenerator random = Seeds.generator(0, "channel");
        ToDoubleFunction<double[]> label = z -> link.sample(z, Math.sqrt(dimension), random);
        // A wider law gives the tails bins of their own.
        this.slices = Slices.of(
                DoubleStream.generate(() -> label.applyAsDouble(Vectors.scaled(1.2, Vectors.gaussian(rank, random))))
                        .limit(PILOT_DRAWS)
                        .sorted()
                        .toArray(),
                BINS);
        int levels = 1 << (GRID_BITS / rank);
        double[] axis = IntStream.range(0, levels)
                .mapToDouble(k -> quantile((k + 0.5) / levels))
                .toArray();
        int cells = 1 << (GRID_BITS / rank * rank);
        List<IntStream.Builder> members =
                Stream.generate(IntStream::builder).limit(slices.count()).toList();
        for (int cell = 0; cell < cells; cell++) {
            members.get(slices.indexOf(label.applyAsDouble(point(cell, axis)))).add(cell);
        }
        this.bins = members.stream()
                .map(those -> bin(those.build().toArray(), cells, axis, random))
                .toList();
        this.coordinates =
                bins.stream().map(bin -> bin.points().transpose().toArray()).toList();
    }

    /** Returns the quantile of the standard normal law. */
    public static double quantile(double share) {
        return -Math.sqrt(2) * InverseErfc.value(2 * share);
    }

    /** Deals the bits of a cell's number to the axes in turn, so that cells near in number are near in space. */
    private double[] point(int cell, double[] axis) {
        double[] z = new double[rank];
        for (int a = 0; a < rank; a++) {
            int level = rank == 1 ? cell : 0;
            for (int bit = 0; rank > 1 && bit * rank + a < GRID_BITS; bit++) {
                level |= (cell >> (bit * rank + a) & 1) << bit;
            }
            z[a] = axis[level];
        }
        return z;
    }

    private Bin bin(int[] members, int cells, double[] axis, RandomGenerator random) {
        if (members.length == 0) {
            return new Bin(0, Matrix.identity(rank), Subspace.none(rank).basis());
        }
        double[][] second = new double[rank][rank];
        for (int cell : members) {
            double[] z = point(cell, axis);
            for (int a = 0; a < rank; a++) {
                Vectors.addScaled(second[a], z[a] / members.length, z);
            }
        }
        int kept = Math.min(members.length, rank == 1 ? 128 : 512);
        double[][] points = new double[kept][];
        Arrays.setAll(
                points,
                k -> point(
                        members[(int) ((k + (rank == 1 ? 0.5 : random.nextDouble())) * members.length / kept)], axis));
        return new Bin(
                members.length / (double) cells, Matrix.ofRows(second).plusDiagonal(RIDGE), Matrix.ofRows(points));
    }

    /** Returns the number of indices. */
    public int rank() {
        return rank;
    }

    /** Returns the intervals of the label. */
    public Slices slices() {
        return slices;
    }

    /** Returns one bin for each interval. */
    public List<Bin> bins() {
        return bins;
    }

    /** Returns the least variance of a prior that still covers several points. */
    public double resolution() {
        return rank == 1 ? 0.004 : rank == 2 ? 0.03 : 0.06 * rank;
    }

    /**
     * Returns the score of a bin under a Gaussian prior, as a function of its mean. Each point is weighted by the ratio of that prior
     * to the standard one, whose logarithm is {@code z' precision mean + z' (I - precision) z / 2} up to a constant.
     */
    public Function<double[], Score> scorer(int bin, Matrix precision) {
        double[][] z = coordinates.get(bin);
        if (z[0].length == 0) {
            return mean -> new Score(new double[rank], precision.times(0));
        }
        double[] quadratic = new double[z[0].length];
        for (int a = 0; a < rank; a++) {
            for (int b = 0; b < rank; b++) {
                Vectors.addScaled(quadratic, ((a == b ? 1 : 0) - precision.get(a, b)) / 2, products(z[a], z[b]));
            }
        }
        return mean -> {
            double[] pull = precision.times(mean);
            double[] weights = quadratic.clone();
            for (int a = 0; a < rank; a++) {
                Vectors.addScaled(weights, pull[a], z[a]);
            }
            double share = 1 / exponentiate(weights);
            double[][] weighted = new double[rank][];
            double[] shift = new double[rank];
            for (int a = 0; a < rank; a++) {
                weighted[a] = products(weights, z[a]);
                shift[a] = share * Vectors.dot(weights, z[a]);
            }
            Matrix covariance =
                    Matrix.of(rank, rank, (a, b) -> share * Vectors.dot(weighted[a], z[b]) - shift[a] * shift[b]);
            Vectors.addScaled(shift, -1, mean);
            return Score.of(shift, covariance, precision);
        };
    }

    private static double[] products(double[] first, double[] second) {
        double[] products = new double[first.length];
        for (int p = 0; p < products.length; p++) {
            products[p] = first[p] * second[p];
        }
        return products;
    }

    /** Turns logarithms into weights, of which the largest is 1, and returns their sum. */
    private static double exponentiate(double[] logs) {
        double highest = Double.NEGATIVE_INFINITY;
        for (double log : logs) {
            highest = log > highest ? log : highest;
        }
        double total = 0;
        for (int p = 0; p < logs.length; p++) {
            logs[p] = logs[p] > highest + NEGLIGIBLE ? Math.exp(logs[p] - highest) : 0;
            total += logs[p];
        }
        return total;
    }
}
