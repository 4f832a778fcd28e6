package io.zonal.estimators.gradient;

import io.zonal.api.Seeds;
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
import io.zonal.toolkit.CoreEstimatorProvider;
import io.zonal.toolkit.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Gradient flow on the Grassmannian, while the link is fitted anew at each step in a Hermite kernel's space. */
record TwoTimescale(int degree, double step, int steps, Core core) implements Estimator {
    private static final int MOST_ROWS = 50_000;

    /** The flow has ended once it gains less than this share of the loss in a unit of time. */
    private static final double SETTLED = 1e-6;

    private static final double ARRIVED = 0.9;

    /** Provides {@code two-timescale}. */
    public static final class Provider extends CoreEstimatorProvider {
        private static final Option<Integer> DEGREE =
                Option.integer("degree", "degree at which the link's series is cut", 4, 1, 12);
        private static final Option<Double> STEP =
                Option.real("step", "time that a step of the flow takes", 0.5, 1e-3, 100);
        private static final Option<Integer> STEPS = Option.integer("steps", "most steps", 1000, 1, 100_000);

        public Provider() {
            super(
                    "two-timescale",
                    "gradient flow on the directions, with a nonparametric link that keeps up",
                    Traits.of(Trait.REFINER),
                    DEGREE,
                    STEP,
                    STEPS);
        }

        @Override
        public Estimator create(Options options) {
            return new TwoTimescale(options.get(DEGREE), options.get(STEP), options.get(STEPS), core());
        }
    }

    @Override
    public Estimate estimate(Problem problem) {
        Samples rows = Rows.standardSample(MOST_ROWS, "'two-timescale'", problem, core.moments());
        PolynomialLandscape landscape = new PolynomialLandscape(rows, problem.rank(), degree, 10.0 / rows.rows(), core);
        PolynomialLandscape.Point point = landscape.at(problem.start()
                .orElseGet(() ->
                        Subspace.random(problem.rank(), rows.dimension(), Seeds.generator(problem.seed(), "start"))));
        List<Subspace> path = new ArrayList<>(List.of(point.directions()));
        boolean settled = false;
        while (!settled && path.size() <= steps) {
            double before = point.link().loss();
            point = landscape.step(point, landscape.descent(point).times(step));
            path.add(point.directions());
            settled = before - point.link().loss() < SETTLED * step * before;
        }
        if (!settled) {
            problem.warn("the flow did not settle in " + steps + " steps; raise the option 'steps' or 'step'");
        }
        return landscape
                .estimate(point)
                .withPath(path)
                .withNote("the directions came within a cosine of " + ARRIVED + " of their end at steps "
                        + arrivals(path));
    }

    private String arrivals(List<Subspace> path) {
        List<double[]> cosines = path.stream()
                .map(at -> core.algebra().cosines(at, path.get(path.size() - 1)))
                .toList();
        return IntStream.range(0, path.get(0).rank())
                .mapToObj(a ->
                        "" + cosines.stream().takeWhile(at -> at[a] < ARRIVED).count())
                .collect(Collectors.joining(", "));
    }
}
