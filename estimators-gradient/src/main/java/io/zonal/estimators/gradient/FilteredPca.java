package io.zonal.estimators.gradient;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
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
import io.zonal.toolkit.CoreEstimatorProvider;
import io.zonal.toolkit.Rows;
import java.util.Arrays;
import java.util.List;

/**
 * Chen and Meka's algorithm for a polynomial link. Rows with a large label, but small indices along the directions so
 * far, must reach far along another one. Polynomial fits and subspace steps then alternate.
 */
record FilteredPca(int degree, int steps, Core core) implements Estimator {
    private static final int MOST_ROWS = 200_000;

    /** The shares of the rows with small indices that the filters keep. */
    private static final List<Double> SHARES = List.of(0.5, 0.25, 0.12, 0.06, 0.03, 0.015);

    private static final double SETTLED = 1e-4;

    /** Provides {@code filtered-pca}. */
    public static final class Provider extends CoreEstimatorProvider {
        private static final Option<Integer> DEGREE = Option.integer("degree", "degree of the link", 3, 1, 12);
        private static final Option<Integer> STEPS = Option.integer("steps", "most subspace steps", 200, 0, 100_000);

        public Provider() {
            super(
                    "filtered-pca",
                    "the second moment of rows with a large label, then polynomial fits",
                    Traits.of(Trait.EQUIVARIANT),
                    DEGREE,
                    STEPS);
        }

        @Override
        public Estimator create(Options options) {
            return new FilteredPca(options.get(DEGREE), options.get(STEPS), core());
        }
    }

    @Override
    public Estimate estimate(Problem problem) {
        Samples rows = Rows.standardSample(MOST_ROWS, "'filtered-pca'", problem, core.moments());
        Subspace found = Subspace.none(rows.dimension());
        while (found.rank() < problem.rank()) {
            found = Subspace.spanning(found.basis().above(Matrix.ofRows(next(rows, found))));
        }
        PolynomialLandscape landscape = new PolynomialLandscape(rows, problem.rank(), degree, 1e-9, core);
        PolynomialLandscape.Point point = landscape.at(found);
        boolean settled = steps == 0;
        for (int taken = 0; taken < steps && !settled; taken++) {
            // For Gaussian rows, the steepness is the curvature of the loss.
            Matrix curvature = landscape.steepness(point);
            Matrix move = core.algebra()
                    .solve(
                            curvature.plusDiagonal(1e-3 * curvature.trace()),
                            landscape.descent(point).transpose())
                    .transpose();
            double before = point.link().loss();
            point = landscape.step(point, move);
            settled = before - point.link().loss() < SETTLED * before;
        }
        if (!settled) {
            problem.warn("the directions did not settle in " + steps + " steps; raise the option 'steps'");
        }
        return landscape.estimate(point);
    }

    /** Keeps the filter whose leading eigenvalue stands highest above that of so many Gaussian rows. */
    private double[] next(Samples rows, Subspace found) {
        int free = rows.dimension() - found.rank();
        Samples sized = rows.projectedOff(found)
                .withLabels(
                        1,
                        (labels, radius, result) -> result[0] =
                                Arrays.stream(labels, 1, labels.length).allMatch(index -> Math.abs(index) <= 1)
                                        ? Math.abs(labels[0])
                                        : -1)
                .cached();
        double[] sizes = Arrays.stream(core.moments().sortedLabels(sized, 0, MOST_ROWS))
                .filter(size -> size >= 0)
                .toArray();
        if (sizes.length == 0) {
            throw new BadInputException("'filtered-pca' has no rows with small indices left; add rows, or whiten them");
        }
        double[] best = new double[0];
        double clearest = 0;
        for (double share : SHARES) {
            double least = sizes[(int) ((1 - share) * sizes.length)];
            double kept =
                    (double) Arrays.stream(sizes).filter(size -> size >= least).count();
            Eigenpairs pairs = core.algebra()
                    .eigen(core.moments()
                            .second(sized.withLabels(
                                    1, (size, r, result) -> result[0] = size[0] >= least ? r * r / kept : 0)));
            double clarity = pairs.values()[0] / Math.pow(1 + Math.sqrt(free / kept), 2);
            if (clarity >= clearest) {
                clearest = clarity;
                best = pairs.vectors().row(0);
            }
        }
        return found.complement().basis().transpose().times(best);
    }
}
