package io.zonal.estimators.sgd;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Subspace;
import io.zonal.api.core.Harmonics;
import io.zonal.api.core.Walkers;
import io.zonal.api.data.Block;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.plugin.LeadingDirections;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One pass over the rows, each used once: many starts search with a constant step, fresh rows choose the best, and a
 * decaying step sharpens it.
 */
final class OnlineRun {
    private static final double SEARCH = 0.8;
    private static final double SEARCH_FROM_START = 0.3;
    private static final double CHOICE = 0.05;
    private static final int FEWEST_ROWS = 40;

    /** The rows between two changes of the step. */
    private static final int CHUNK = 128;

    /** The number of chunks over which the size of the gradients is averaged. */
    private static final double MEMORY = 8;

    /** The first sharpening step, in units of curvature over noise. It leaves a squared angle of half this. */
    private static final double FIRST_SHARPENING = 0.3;

    /** The most that one row may turn a walker while it is sharpened, in radians, lest it leave a narrow basin. */
    private static final double LARGEST_TURN = 0.02;

    /** The chance that some start seems to escape when none has. */
    private static final double FALSE_ESCAPE = 0.01;

    private final Problem problem;
    private final Landscape landscape;
    private final Settings settings;
    private final Walkers walkers;
    private final long searchEnd;
    private final long choiceEnd;
    private final double[] sums;
    private final double[] squares;
    private long seen;

    /** The mean squared gradient of recent rows. */
    private double noise;

    OnlineRun(Problem problem, Landscape landscape, Settings settings, Harmonics harmonics) {
        Samples samples = landscape.labels().samples();
        if (samples.rows() < FEWEST_ROWS) {
            throw new BadInputException("online SGD needs at least " + FEWEST_ROWS + " rows, not " + samples.rows());
        }
        this.problem = problem;
        this.landscape = landscape;
        this.settings = settings;
        this.searchEnd = (long) ((problem.start().isPresent() ? SEARCH_FROM_START : SEARCH) * samples.rows());
        this.choiceEnd = searchEnd + (long) (CHOICE * samples.rows());
        LeadingDirections.warnIfAmbiguous(problem, landscape.labels(), landscape.degree());
        // At an odd degree, -w climbs the opposite sign, but a given start may be either.
        boolean oneSign = landscape.degree() % 2 == 0
                ? landscape.labels().signKnown()
                : problem.start().isEmpty();
        int count = problem.start().isPresent() ? 2 : Math.max(settings.starts(), oneSign ? 1 : 2);
        RandomGenerator random = Seeds.generator(problem.seed(), "starts");
        double[][] starts = Stream.generate(() -> problem.start()
                        .orElseGet(() -> Subspace.random(1, samples.dimension(), random))
                        .direction(0))
                .limit(count)
                .toArray(double[][]::new);
        double[] signs = IntStream.range(0, count)
                .mapToDouble(k -> oneSign || k % 2 == 0 ? 1 : -1)
                .toArray();
        this.walkers = harmonics.walkers(landscape.objective(), Matrix.ofRows(starts), signs);
        this.sums = new double[count];
        this.squares = new double[count];
    }

    Estimate run() {
        landscape.labels().samples().scan(problem.seed(), (block, kernels) -> read(block));
        long escaped = IntStream.range(0, sums.length).filter(this::hasEscaped).count();
        if (escaped == 0) {
            problem.warn(
                    "no start of the online SGD clearly escaped the equator, so the result may be noise; it needs more rows");
        }
        return Estimate.of(Subspace.spanning(walkers.position(best())))
                .withNote(escaped + " of " + sums.length + " starts escaped at degree " + landscape.degree());
    }

    private void read(Block block) {
        for (int from = 0; from < block.rows(); ) {
            long phaseEnd = seen < searchEnd ? searchEnd : seen < choiceEnd ? choiceEnd : Long.MAX_VALUE;
            int to = from + (int) Math.min(Math.min(CHUNK, block.rows() - from), phaseEnd - seen);
            if (phaseEnd == choiceEnd) {
                walkers.score(block, from, to, sums, squares);
            } else {
                climb(block, from, to);
            }
            seen += to - from;
            from = to;
        }
    }

    private void climb(Block block, int from, int to) {
        double[] gains = landscape.gains().apply(Math.min(1, seen / (double) searchEnd));
        if (noise == 0) {
            noise = walkers.climb(block, from, to, 0, gains);
        }
        if (noise > 0) {
            double step = seen < searchEnd ? searchStep() : sharpeningStep();
            noise += (walkers.climb(block, from, to, step, gains) - noise) / MEMORY;
        }
    }

    private double searchStep() {
        return settings.step() / Math.sqrt(noise * searchEnd);
    }

    /** Near the truth the objective is a parabola, for which the best step is 1 / (curvature * rows). */
    private double sharpeningStep() {
        int best = best();
        if (!hasEscaped(best)) {
            return searchStep();
        }
        double l = landscape.degree();
        double d = problem.samples().dimension();
        double curvature = sums[best] / (choiceEnd - searchEnd) * l * (l + d - 2) / (d - 1);
        return 1
                / (Math.max(noise / (FIRST_SHARPENING * curvature), Math.sqrt(noise) / LARGEST_TURN)
                        + curvature * (seen - choiceEnd));
    }

    private int best() {
        return IntStream.range(0, sums.length).reduce(0, (a, b) -> standardErrors(b) > standardErrors(a) ? b : a);
    }

    /** A self-normalised sum passes {@code t} with a chance of about {@code exp(-t^2 / 2) / 8}, for t near 3. */
    private boolean hasEscaped(int walker) {
        return standardErrors(walker) > Math.sqrt(2 * Math.log(sums.length / (8 * FALSE_ESCAPE)));
    }

    private double standardErrors(int walker) {
        return squares[walker] > 0 ? sums[walker] / Math.sqrt(squares[walker]) : 0;
    }
}
