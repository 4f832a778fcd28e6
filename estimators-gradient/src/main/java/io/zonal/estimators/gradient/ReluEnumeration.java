package io.zonal.estimators.gradient;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.data.LabelFunction;
import io.zonal.api.data.Samples;
import io.zonal.api.data.Subsample;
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
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * Chen, Klivans and Meka's algorithm for a deep ReLU network. It enumerates the networks of the directions so far. Rows that even
 * the best of them misses by much must reach far along another direction.
 */
record ReluEnumeration(int pieces, int slopes, Core core) implements Estimator {
    private static final int MOST_ROWS = 200_000;

    /** The rows on which each network is tried. */
    private static final int TRIAL_ROWS = 400;

    /** Those to which the slopes of the best are then fitted. */
    private static final int FITTED_ROWS = 5000;

    private static final int ROUNDS = 4;
    private static final double DAMPING = 0.05;

    /** About a minute of one core. */
    private static final double MOST_NETWORKS = 5e7;

    /** Provides {@code relu-enumeration}. */
    public static final class Provider extends CoreEstimatorProvider {
        private static final Option<Integer> PIECES =
                Option.integer("pieces", "linear pieces of each network that is tried", 3, 1, 4);
        private static final Option<Integer> SLOPES =
                Option.integer("slopes", "slopes along each index in the net of pieces", 9, 2, 101);

        public Provider() {
            super(
                    "relu-enumeration",
                    "tries all small ReLU networks of the directions so far, and filters rows by their error",
                    Traits.of(Trait.EQUIVARIANT),
                    PIECES,
                    SLOPES);
        }

        @Override
        public Estimator create(Options options) {
            return new ReluEnumeration(options.get(PIECES), options.get(SLOPES), core());
        }
    }

    @Override
    public Estimate estimate(Problem problem) {
        double networks = networks(problem);
        if (networks > problem.effort().budget(MOST_NETWORKS)) {
            throw new BadInputException(String.format(
                    Locale.ROOT,
                    "'relu-enumeration' would try %.1e networks at rank %d, and stops at %.0e; lower the option 'pieces' or 'slopes'",
                    networks,
                    problem.rank(),
                    problem.effort().budget(MOST_NETWORKS)));
        }
        Subsample rows = Rows.standardSample(MOST_ROWS, "'relu-enumeration'", problem, core.moments());
        Subsample some = rows.subsample(FITTED_ROWS, problem.seed());
        double[] labels = some.labels().column(0);
        Subspace found = FilteredRows.extend(
                Subspace.none(rows.dimension()), rows, List.of((y, radius, size) -> size[0] = Math.abs(y[0])), core);
        while (found.rank() < problem.rank()) {
            Subsample trial = some.subsample(TRIAL_ROWS, problem.seed());
            LatticePolynomial network = LatticePolynomial.best(
                    trial.indices(found.basis()), trial.labels().column(0), pieces, slopes, core);
            for (int round = 0; round < ROUNDS; round++) {
                found = turned(found, network, rows, some);
                network = network.refitted(some.indices(found.basis()), labels, core.algebra());
            }
            found = FilteredRows.extend(found, rows, errors(network), core);
        }
        return Estimate.of(found).withNote(String.format(Locale.ROOT, "tried %.0f networks", networks));
    }

    /** Takes a Gauss-Newton step in the directions. Their error would otherwise hide a weak one. */
    private Subspace turned(Subspace found, LatticePolynomial network, Samples rows, Subsample some) {
        int rank = found.rank();
        Matrix descent = core.moments().cross(rows.projectedOff(found).withLabels(rank, (row, radius, result) -> {
            double[] gradient =
                    Vectors.scaled(error(network, row), network.gradient(Arrays.copyOfRange(row, 1, row.length)));
            System.arraycopy(gradient, 0, result, 0, rank);
        }));
        Matrix gradients =
                Matrix.ofRows(Arrays.stream(some.indices(found.basis()).toArray())
                        .map(network::gradient)
                        .toArray(double[][]::new));
        Matrix curvature =
                core.regressions().gram(gradients).times(1.0 / gradients.rows()).plusDiagonal(DAMPING);
        return Subspace.spanning(found.basis()
                .plus(core.algebra()
                        .solve(curvature, descent.transpose())
                        .transpose()
                        .times(found.complement().basis())));
    }

    /** A further direction may make the error large, or push it only one way. */
    private static List<LabelFunction> errors(LatticePolynomial network) {
        return List.of(
                (row, radius, size) -> size[0] = Math.abs(error(network, row)),
                (row, radius, size) -> size[0] = Math.exp(error(network, row)),
                (row, radius, size) -> size[0] = Math.exp(-error(network, row)));
    }

    /** Takes the label, and then the indices. */
    private static double error(LatticePolynomial network, double[] row) {
        return row[0] - network.at(Arrays.copyOfRange(row, 1, row.length));
    }

    private double networks(Problem problem) {
        return IntStream.range(1, problem.rank())
                .mapToDouble(rank -> LatticePolynomial.count(rank, pieces, slopes))
                .sum();
    }

    @Override
    public OptionalDouble work(Problem problem) {
        double d = problem.samples().dimension();
        return OptionalDouble.of(100.0 * TRIAL_ROWS * networks(problem)
                + 6
                        * problem.rank()
                        * d
                        * d
                        * Math.min(MOST_ROWS, problem.samples().rows()));
    }
}
