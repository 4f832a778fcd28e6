package io.zonal.simulation.sweep;

import com.google.common.math.PairedStatsAccumulator;
import io.zonal.api.Seeds;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The sizes at which the median overlap of a series reaches its target, and how they grow with the dimension. Intervals
 * come from resampling the seeds, so they do not cover a bend in the power law.
 *
 * @param cells all that were run
 * @param thresholds one for each dimension at which the sizes straddle the target
 */
public record ScalingLaw(
        Experiment experiment,
        List<Cell> cells,
        List<Threshold> thresholds,
        Optional<Interval> sampleExponent,
        Optional<Interval> workExponent) {
    private static final int REPLICATES = 1000;

    /** The rows at which half the runs recover, and the time of one run there. */
    public record Threshold(int dimension, Interval samples, Interval seconds) {}

    private record Crossing(int dimension, double samples, double seconds) {}

    /** Summarises the outcomes of an experiment. */
    public static ScalingLaw of(Experiment experiment, Map<Run, Outcome> outcomes) {
        List<Cell> cells =
                experiment.cells(outcomes).stream().filter(Cell::isComplete).toList();
        List<List<Cell>> curves = experiment.dimensions().stream()
                .map(d -> cells.stream().filter(cell -> cell.dimension() == d).toList())
                .filter(curve -> lastMiss(curve, experiment.target()) >= 0
                        && lastMiss(curve, experiment.target()) < curve.size() - 1)
                .toList();
        List<Crossing> found = curves.stream()
                .map(curve -> crossing(curve, experiment.target()))
                .toList();
        RandomGenerator random = Seeds.generator(experiment.firstSeed(), "scaling");
        List<List<Crossing>> replicates = Stream.generate(() -> curves.stream()
                        .map(curve -> {
                            int[] picks = random.ints(experiment.seeds(), 0, experiment.seeds())
                                    .toArray();
                            return crossing(
                                    curve.stream()
                                            .map(cell -> cell.resampled(picks))
                                            .toList(),
                                    experiment.target());
                        })
                        .toList())
                .limit(experiment.seeds() > 1 ? REPLICATES : 0)
                .toList();
        Function<ToDoubleFunction<List<Crossing>>, Interval> interval = statistic ->
                Interval.of(statistic.applyAsDouble(found), replicates.stream().mapToDouble(statistic));
        Function<ToDoubleFunction<Crossing>, Optional<Interval>> exponent = quantity -> found.size() < 2
                ? Optional.empty()
                : Optional.of(interval.apply(some -> exponent(some, Crossing::dimension, quantity)));
        return new ScalingLaw(
                experiment,
                cells,
                IntStream.range(0, found.size())
                        .mapToObj(k -> new Threshold(
                                found.get(k).dimension(),
                                interval.apply(some -> some.get(k).samples()),
                                interval.apply(some -> some.get(k).seconds())))
                        .toList(),
                exponent.apply(Crossing::samples),
                exponent.apply(Crossing::seconds));
    }

    /** Returns the least-squares slope of {@code log y} against {@code log x}, for two or more different {@code x}. */
    public static <T> double exponent(List<T> points, ToDoubleFunction<T> x, ToDoubleFunction<T> y) {
        PairedStatsAccumulator logs = new PairedStatsAccumulator();
        points.forEach(point -> logs.add(Math.log(x.applyAsDouble(point)), Math.log(y.applyAsDouble(point))));
        return logs.leastSquaresFit().slope();
    }

    private static int lastMiss(List<Cell> curve, double target) {
        return IntStream.range(0, curve.size())
                .filter(k -> curve.get(k).overlapQuartile(2) < target)
                .max()
                .orElse(-1);
    }

    /** Interpolates in the logarithm of the size. A replicate that never crosses gets the end of the range. */
    private static Crossing crossing(List<Cell> curve, double target) {
        int miss = lastMiss(curve, target);
        Cell below = curve.get(Math.max(0, miss));
        Cell above = curve.get(Math.min(curve.size() - 1, miss + 1));
        double share = below.samples() == above.samples()
                ? 0
                : (target - below.overlapQuartile(2)) / (above.overlapQuartile(2) - below.overlapQuartile(2));
        return new Crossing(
                below.dimension(),
                Math.pow((double) below.samples(), 1 - share) * Math.pow((double) above.samples(), share),
                Math.pow(below.medianSeconds(), 1 - share) * Math.pow(above.medianSeconds(), share));
    }
}
