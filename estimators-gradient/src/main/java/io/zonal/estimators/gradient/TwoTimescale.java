package io.zonal.estimators.gradient;

import io.zonal.api.Matrix;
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
import io.zonal.toolkit.plugin.CoreEstimatorProvider;
import io.zonal.toolkit.plugin.Rows;
import io.zonal.toolkit.plugin.Symmetric;
import io.zonal.toolkit.polynomials.Counting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Gradient flow on the Grassmannian, while the link is fitted anew at each step in a Hermite kernel's space. */
record TwoTimescale(Optional<Integer> degree, double step, int steps, int starts, Core core) implements Estimator {
    private static final int MOST_ROWS = 50_000;

    /** The flow has ended once it gains less than this share of the loss in a step. */
    private static final double SETTLED = 1e-5;

    private static final double ARRIVED = 0.9;
    private static final int HIGHEST_DEGREE = 12;
    private static final int USUAL_TERMS = 90;
    private static final int ROWS_PER_TERM = 20;

    /** On a plateau, a step is lengthened until it turns the directions by about this angle. */
    private static final double LEAST_TURN = 0.05;

    /** Provides {@code two-timescale}. */
    public static final class Provider extends CoreEstimatorProvider {
        private static final Option<Optional<Integer>> DEGREE = Option.integer(
                        "degree",
                        "degree at which the link's series is cut; auto is as high as the rank and the rows allow",
                        4,
                        1,
                        HIGHEST_DEGREE)
                .orAuto();
        private static final Option<Integer> STARTS =
                Option.integer("starts", "most random starts; it stops once two end alike", 6, 1, 100);
        private static final Option<Double> STEP =
                Option.real("step", "least time that a step of the flow takes", 0.5, 1e-3, 100);
        private static final Option<Integer> STEPS = Option.integer("steps", "most steps", 1000, 1, 100_000);

        public Provider() {
            super(
                    "two-timescale",
                    "gradient flow on the directions, with a nonparametric link that keeps up",
                    Traits.of(Trait.REFINER),
                    DEGREE,
                    STEP,
                    STEPS,
                    STARTS);
        }

        @Override
        public Estimator create(Options options) {
            return new TwoTimescale(
                    options.get(DEGREE), options.get(STEP), options.get(STEPS), options.get(STARTS), core());
        }
    }

    @Override
    public Estimate estimate(Problem problem) {
        Samples rows = Rows.standardSample(MOST_ROWS, "'two-timescale'", problem, core.moments());
        PolynomialLandscape landscape = new PolynomialLandscape(
                rows,
                problem.rank(),
                degree.orElseGet(() -> usualDegree(problem.rank(), rows.rows())),
                10.0 / rows.rows(),
                core);
        RandomGenerator random = Seeds.generator(problem.seed(), "start");
        Flow best = flow(
                landscape, problem.start().orElseGet(() -> Subspace.random(problem.rank(), rows.dimension(), random)));
        boolean confirmed = problem.start().isPresent();
        for (int k = 1; k < starts && !confirmed; k++) {
            Flow next = flow(landscape, Subspace.random(problem.rank(), rows.dimension(), random));
            confirmed = core.algebra().overlap(best.end.directions(), next.end.directions()) > ARRIVED;
            best = next.end.link().loss() < best.end.link().loss() ? next : best;
        }
        if (!best.settled) {
            problem.warn("the flow did not settle in " + steps + " steps; raise the option 'steps' or 'step'");
        }
        return landscape
                .estimate(best.end)
                .withPath(best.path)
                .withNote("the directions came within a cosine of " + ARRIVED + " of their end at steps "
                        + arrivals(best.path));
    }

    private record Flow(List<Subspace> path, PolynomialLandscape.Point end, boolean settled) {}

    private static int usualDegree(int rank, long rows) {
        return IntStream.rangeClosed(4, HIGHEST_DEGREE)
                .filter(k -> Counting.monomials(rank + 1, k) <= Math.min(USUAL_TERMS, (double) rows / ROWS_PER_TERM))
                .max()
                .orElse(4);
    }

    /** The pace doubles while the steps are short and gain, which changes the flow's clock but not its course. */
    private Flow flow(PolynomialLandscape landscape, Subspace start) {
        PolynomialLandscape.Point point = landscape.at(start);
        List<Subspace> path = new ArrayList<>(List.of(start));
        double time = step;
        boolean settled = false;
        while (!settled && path.size() <= steps) {
            double before = point.link().loss();
            Matrix move = landscape.descent(point).times(time);
            point = landscape.step(point, move);
            path.add(point.directions());
            double gain = before - point.link().loss();
            double squares = Symmetric.sumOfSquares(move);
            // A step along which the slope holds gains 2 squares / time.
            boolean hastens = squares < LEAST_TURN * LEAST_TURN && gain > squares / time;
            settled = !hastens && gain < SETTLED * before;
            time = hastens ? 2 * time : Math.max(step, time / 2);
        }
        return new Flow(path, point, settled);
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
