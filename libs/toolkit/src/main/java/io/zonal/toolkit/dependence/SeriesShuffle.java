package io.zonal.toolkit.dependence;

import io.zonal.api.data.RowTags;
import io.zonal.toolkit.order.Ranks;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Orders a series' labels so that they wander as much as before, however far that is. It gives random signs to the steps of their
 * ranks, sums the steps again, and deals the labels in the order of those sums.
 */
final class SeriesShuffle implements RowShuffle {

    /** Labels with fewer values would wander less than the sums. */
    static final int FEWEST_VALUES = 20;

    private final int[] byLabel;
    private final RowGroups blocks;
    private final SerialFilter filter;
    private final double[] steps;

    SeriesShuffle(double[] labels, RowTags tags) {
        double[] ranks = Arrays.stream(Ranks.of(labels))
                .map(rank -> rank - (labels.length - 1) / 2.0)
                .toArray();
        this.byLabel = Ranks.order(labels);
        this.blocks = RowGroups.of(tags, labels.length).filtered();
        this.filter = SerialFilter.fittedTo(new double[][] {ranks}, tags).cautious();
        this.steps = filter.apply(ranks);
    }

    @Override
    public int[] rows() {
        return IntStream.range(0, steps.length).toArray();
    }

    @Override
    public int[] order(RandomGenerator random) {
        return matched(wandering(random), byLabel);
    }

    @Override
    public int[] orderOfPredictors(RandomGenerator random) {
        return matched(byLabel, wandering(random));
    }

    private int[] wandering(RandomGenerator random) {
        double[] signs = blocks.randomSigns(random);
        return Ranks.order(filter.undo(IntStream.range(0, steps.length)
                .mapToDouble(i -> signs[i] * steps[i])
                .toArray()));
    }

    private static int[] matched(int[] takers, int[] givers) {
        int[] order = new int[takers.length];
        IntStream.range(0, order.length).forEach(k -> order[takers[k]] = givers[k]);
        return order;
    }
}
