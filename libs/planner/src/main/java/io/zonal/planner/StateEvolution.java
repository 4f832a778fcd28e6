package io.zonal.planner;

import com.google.common.base.Suppliers;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.toolkit.labels.Channel;
import io.zonal.toolkit.plugin.Parallel;
import io.zonal.toolkit.plugin.Symmetric;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * What message passing reaches with {@code alpha} rows for each of very many Gaussian predictors. Its overlaps follow
 * {@code Q = I - (I + alpha E[g g'])^-1}, where {@code g} is the score of a label under the prior {@code N(omega, I - Q)}.
 */
public final class StateEvolution {
    private static final int DRAWS = 4096;
    private static final double GRID = 0.04;

    /** The rounds in which the shape of {@code Q} settles at the first overlap. Later ones start from that before. */
    private static final int FIRST_ROUNDS = 4;

    private final Channel channel;
    private final int rank;

    /** The projection on the directions that it can reach. */
    private final Matrix reach;

    private final int reached;
    private final Core core;

    /** The standard normal draws of each bin, which every overlap uses. */
    private final Supplier<List<double[][]>> noises = Suppliers.memoize(this::drawNoises);

    /** Takes the directions, among the indices, that leaps of degree 1 and 2 reach. No multiple of {@code d} rows finds the others. */
    StateEvolution(Channel channel, Matrix reachable, Core core) {
        this.reach = reachable.transpose().times(reachable);
        this.reached = reachable.rows();
        this.channel = channel;
        this.rank = channel.rank();
        this.core = core;
    }

    /** Returns where a small overlap starts to grow: 1 over the leading eigenvalue of {@code M -> E[G M G]}, {@code G = E[z z' - I | y]}. */
    public double weakRecovery() {
        Matrix map = channel.bins().stream()
                .map(bin -> {
                    Matrix g = bin.second().plusDiagonal(-1);
                    return Matrix.of(
                            rank * rank,
                            rank * rank,
                            (i, j) -> bin.chance() * g.get(i / rank, j / rank) * g.get(i % rank, j % rank));
                })
                .reduce(Matrix::plus)
                .orElseThrow();
        return 1 / core.algebra().eigen(map).values()[0];
    }

    /**
     * Returns rows of a mean squared overlap and the {@code alpha} that reaches it. That is the largest {@code alpha} with a
     * fixed point at that overlap or below, as the iteration has to pass them all.
     */
    public Matrix curve() {
        List<double[]> rows = new ArrayList<>();
        Matrix gain = reach;
        double needed = 0;
        double share = reached / (double) rank;
        for (double overlap = share * GRID / 2;
                overlap <= share * (1 - 2 * channel.resolution());
                overlap += share * GRID) {
            for (int round = 0; round < (rows.isEmpty() ? FIRST_ROUNDS : 1); round++) {
                gain = reach.times(gain(overlaps(gain, solve(gain, overlap)))).times(reach);
            }
            needed = Math.max(needed, solve(gain, overlap));
            rows.add(new double[] {overlap, needed});
        }
        return Matrix.ofRows(rows.toArray(double[][]::new));
    }

    /** Returns the number of directions at which that curve ends. */
    public int directions() {
        return reached;
    }

    private List<double[][]> drawNoises() {
        return IntStream.range(0, channel.bins().size())
                .mapToObj(b -> IntStream.range(
                                0, (int) Math.ceil(DRAWS * channel.bins().get(b).chance()) * (rank == 1 ? 4 : 1))
                        .mapToObj(k -> Channel.evenlySpread(1 + k + b * DRAWS, rank))
                        .toArray(double[][]::new))
                .toList();
    }

    private Matrix overlaps(Matrix gain, double alpha) {
        return Symmetric.map(
                gain,
                value -> Math.min(1 - channel.resolution(), 1 - 1 / (1 + alpha * Math.max(0, value))),
                core.algebra());
    }

    private double solve(Matrix gain, double overlap) {
        double low = 1e-6;
        double high = 1e9;
        while (high > low * (1 + 1e-5)) {
            double middle = Math.sqrt(low * high);
            if (overlaps(gain, middle).trace() < rank * overlap) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return high;
    }

    /** Integrates {@code g g'} over the points {@code z} and {@code omega = Q z + sqrt(Q - Q^2) noise}, on a Kronecker sequence. */
    Matrix gain(Matrix overlaps) {
        Matrix precision = Symmetric.map(overlaps, value -> 1 / (1 - value), core.algebra());
        Matrix spread = Symmetric.map(overlaps, value -> Math.sqrt(Math.max(0, value * (1 - value))), core.algebra());
        return Parallel.map(core, channel.bins().size(), b -> {
                    Channel.Bin bin = channel.bins().get(b);
                    double[][] noise = noises.get().get(b);
                    int draws = noise.length;
                    Function<double[], Channel.Score> score = channel.scorer(b, precision);
                    double[][] sum = new double[rank][rank];
                    for (int k = 0; k < draws; k++) {
                        double[] omega = overlaps.times(bin.points()
                                .row((int) ((k + 0.5) / draws * bin.points().rows())));
                        Vectors.addScaled(omega, 1, spread.times(noise[k]));
                        double[] g = score.apply(omega).gradient();
                        for (int a = 0; a < rank; a++) {
                            Vectors.addScaled(sum[a], g[a] * bin.chance() / draws, g);
                        }
                    }
                    return Matrix.ofRows(sum);
                })
                .stream()
                .reduce(Matrix::plus)
                .orElseThrow();
    }
}
