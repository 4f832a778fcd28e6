package io.zonal.estimators.gradient;

import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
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
import java.util.List;

/**
 * Chen and Meka's algorithm for a polynomial link. Rows with a large label, but small indices along the directions so
 * far, must reach far along another one. Polynomial fits and subspace steps then alternate.
 */
record FilteredPca(int degree, int steps, Core core) implements Estimator {
    private static final int MOST_ROWS = 200_000;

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
            found = FilteredRows.extend(
                    found,
                    rows,
                    List.of((labels, radius, size) ->
                            size[0] = Arrays.stream(labels, 1, labels.length).allMatch(index -> Math.abs(index) <= 1)
                                    ? Math.abs(labels[0])
                                    : -1),
                    core);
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
}
