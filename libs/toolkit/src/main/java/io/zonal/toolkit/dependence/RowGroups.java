package io.zonal.toolkit.dependence;

import io.zonal.api.Vectors;
import io.zonal.api.data.RowTags;
import io.zonal.api.data.Subsample;
import io.zonal.toolkit.order.Ranks;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Which of some rows in memory belong together. Each set of them is one piece of evidence. */
public final class RowGroups {

    /** Once a series is filtered, it forgets within this share of a block. */
    private static final int PARTS_OF_BLOCK = 4;

    private final RowTags tags;
    private final int[] groupOf;
    private final int[] sizes;

    private RowGroups(RowTags tags, int rows, IntToLongFunction name) {
        Map<Long, Integer> numbers = new HashMap<>();
        this.tags = tags;
        this.groupOf = new int[rows];
        Arrays.setAll(groupOf, i -> numbers.computeIfAbsent(name.applyAsLong(i), any -> numbers.size()));
        this.sizes = new int[numbers.size()];
        Arrays.stream(groupOf).forEach(group -> sizes[group]++);
    }

    /** Groups rows by their tags, or if they are independent, by what names their copies. */
    public static RowGroups of(RowTags tags, int rows, IntToLongFunction copies) {
        return new RowGroups(tags, rows, tags.areDependent() ? tags::unit : copies);
    }

    /** Groups rows by their tags, and otherwise leaves each alone. */
    public static RowGroups of(RowTags tags, int rows) {
        return of(tags, rows, row -> row);
    }

    /** Does the same for the rows of a subsample. */
    public static RowGroups of(Subsample rows) {
        return of(rows.tags(), (int) rows.rows());
    }

    /** Returns the shorter blocks that suffice for a {@linkplain #driftFilter filtered} series; other rows stay as they are. */
    public RowGroups filtered() {
        double[] times = tags.get(RowTags.Kind.TIME);
        return tags.areSeries() ? new RowGroups(tags, rows(), i -> (long) (PARTS_OF_BLOCK * times[i])) : this;
    }

    /** Returns what removes a drift in time from values of the rows, fitted to some such values. Without times it changes nothing. */
    public UnaryOperator<double[]> driftFilter(double[][] series) {
        if (!tags.has(RowTags.Kind.TIME)) {
            return UnaryOperator.identity();
        }
        return tags.areSeries() ? SerialFilter.fittedTo(series, tags) : new SameTimeFilter(tags, rows());
    }

    /** Does the same, but allows for the longest memory that the series may well have. */
    public UnaryOperator<double[]> cautiousDriftFilter(double[][] series) {
        return tags.areSeries() ? SerialFilter.fittedTo(series, tags).cautious() : driftFilter(series);
    }

    /** Returns the tags of the rows. */
    public RowTags tags() {
        return tags;
    }

    /** Returns the number of rows. */
    public int rows() {
        return groupOf.length;
    }

    /** Returns the number of groups. */
    public int count() {
        return sizes.length;
    }

    /** Returns the rows of each group, in order of time if they have one. */
    public List<int[]> members() {
        List<int[]> members = Arrays.stream(sizes).mapToObj(int[]::new).toList();
        int[] filled = new int[sizes.length];
        int[] order = tags.has(RowTags.Kind.TIME)
                ? Ranks.order(tags.get(RowTags.Kind.TIME))
                : IntStream.range(0, rows()).toArray();
        for (int row : order) {
            members.get(groupOf[row])[filled[groupOf[row]]++] = row;
        }
        return members;
    }

    /** Draws 1 or -1 for each group, and returns that of each row. */
    public double[] randomSigns(RandomGenerator random) {
        return atRows(random.ints(count(), 0, 2).mapToDouble(bit -> 2 * bit - 1).toArray());
    }

    /** Gives each row the value of its group. */
    double[] atRows(double[] ofGroups) {
        return Arrays.stream(groupOf).mapToDouble(group -> ofGroups[group]).toArray();
    }

    /** Returns some values of the rows, times their weights. */
    public double[] weighted(double[] values) {
        return tags.has(RowTags.Kind.WEIGHT)
                ? IntStream.range(0, values.length)
                        .mapToDouble(i -> tags.weight(i) * values[i])
                        .toArray()
                : values;
    }

    /** Returns the sum over each group of some values of the rows, times their weights. */
    public double[] sums(double[] values) {
        double[] sums = new double[sizes.length];
        double[] terms = weighted(values);
        for (int i = 0; i < terms.length; i++) {
            sums[groupOf[i]] += terms[i];
        }
        return sums;
    }

    /** Returns the evidence that the mean of some values of the rows is above 0. */
    public Evidence evidence(double[] values) {
        return evidenceOf(sums(values));
    }

    /** Does the same, but a dependent group counts once however large it is, so that a few large ones do not hide the others. */
    public Evidence evidenceByGroup(double[] values) {
        double[] terms = sums(values);
        if (tags.areDependent()) {
            Arrays.setAll(terms, group -> terms[group] / sizes[group]);
        }
        return evidenceOf(terms);
    }

    private Evidence evidenceOf(double[] terms) {
        return new Evidence(Arrays.stream(terms).sum(), Vectors.dot(terms, terms), terms.length, tags.areDependent());
    }

    /** Returns the weighted mean of some values of the rows. */
    public double mean(double[] values) {
        return Arrays.stream(weighted(values)).sum() / totalWeight();
    }

    /** Returns their weighted variance, which is exactly 0 if they are all the same. */
    public double variance(double[] values) {
        double[] shifted = Arrays.stream(values).map(value -> value - values[0]).toArray();
        double mean = mean(shifted);
        return mean(Arrays.stream(shifted)
                .map(value -> (value - mean) * (value - mean))
                .toArray());
    }

    /** Returns the sum of the weights. */
    public double totalWeight() {
        return totalWeight(tags, rows());
    }

    /** Returns that of so many rows. */
    public static double totalWeight(RowTags tags, int rows) {
        return tags.has(RowTags.Kind.WEIGHT)
                ? Arrays.stream(tags.get(RowTags.Kind.WEIGHT)).sum()
                : rows;
    }

    /** Returns the standard error of {@link #mean}. */
    public double standardError(double[] values) {
        double mean = mean(values);
        double[] departures =
                sums(Arrays.stream(values).map(value -> value - mean).toArray());
        return Vectors.norm(departures) * Math.sqrt(count() / Math.max(1, count() - 1.0)) / totalWeight();
    }
}
