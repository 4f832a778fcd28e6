package io.zonal.simulation.sweep;

import io.zonal.api.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The dimensions, sizes and seeds at which one series is run.
 *
 * @param sizes the numbers of rows; without any, they are searched for
 * @param mostSamples where that search gives up
 * @param target the overlap that counts as recovery
 */
public record Experiment(
        Series series,
        List<Integer> dimensions,
        List<SampleSize> sizes,
        SampleSize mostSamples,
        long firstSeed,
        int seeds,
        double target) {
    private static final int MOST_SEEDS = 10_000;

    /** Checks the numbers, and sorts the dimensions. */
    public Experiment {
        if (seeds < 1 || seeds > MOST_SEEDS) {
            throw new BadInputException("the number of seeds must be from 1 to " + MOST_SEEDS + ", not " + seeds);
        }
        if (!(target > 0 && target < 1)) {
            throw new BadInputException("the overlap must lie between 0 and 1, not " + target);
        }
        dimensions = dimensions.stream().distinct().sorted().toList();
    }

    /** Returns the cells that some outcomes call for, in order of dimension and size. A search needs more as they come. */
    public List<Cell> cells(Map<Run, Outcome> outcomes) {
        if (sizes.isEmpty()) {
            return new ThresholdSearch(this, outcomes).cells();
        }
        return dimensions.stream()
                .flatMap(d -> sizes.stream()
                        .map(size -> size.at(d))
                        .distinct()
                        .sorted()
                        .map(m -> cell(d, m, outcomes)))
                .toList();
    }

    Cell cell(int dimension, long samples, Map<Run, Outcome> outcomes) {
        List<Run> runs = IntStream.range(0, seeds)
                .mapToObj(k -> new Run(series, dimension, samples, firstSeed + k))
                .toList();
        return new Cell(
                dimension,
                samples,
                runs,
                runs.stream()
                        .flatMap(run -> Stream.ofNullable(outcomes.get(run)))
                        .toList());
    }
}
