package io.zonal.training;

import io.zonal.api.Seeds;
import io.zonal.api.core.RawSample;
import io.zonal.api.data.RowTags;
import io.zonal.toolkit.order.Shuffle;
import io.zonal.validation.Folds;
import io.zonal.validation.RowSet;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * The rows that a model is fitted to, in random order, and their folds.
 *
 * @param wild the rows that were left out, as their target is a {@linkplain FarCells far cell}
 * @param blanked for each column that had such cells, their values, which became gaps
 */
public record ModelRows(
        RowSet values, List<Target> targets, Folds folds, RowSet wild, Map<Integer, Set<Double>> blanked) {
    /** A row while it is drawn, and then a cell as it is drawn, stored, and placed on its knots. */
    private static final int BYTES_PER_ROW = 350;

    private static final int BYTES_PER_CELL = 24;

    /** An output of a judged row, in each of the twenty models that may be held at once. */
    private static final int BYTES_PER_MEAN = 160;

    private static final int FEWEST_ROWS = 500;

    /** Returns how many rows of some columns and outputs a search can take in so many bytes. */
    public static int mostWithin(double bytes, int width, int outputs) {
        double rows = Math.min(
                bytes / (BYTES_PER_ROW + BYTES_PER_CELL * width),
                TrainingRows.rowsToJudge(bytes / BYTES_PER_MEAN / outputs));
        return (int) Math.min(Math.max(FEWEST_ROWS, rows), Integer.MAX_VALUE / 2.0 / width);
    }

    /** Takes a sample of the values, and the targets of its rows. */
    public static ModelRows of(RawSample sample, int width, List<Target> targets, long seed) {
        RowSet drawn = RowSet.of(sample, width);
        ModelRows rows = new ModelRows(drawn, targets, Folds.of(sample, drawn.tags(), seed), drawn.first(0), Map.of());
        // Identical rows lie side by side, so if there are many, the first rows would be only a few different ones.
        return Folds.areCopiesUsual(sample, seed)
                ? rows.select(Shuffle.order(drawn.count(), Seeds.generator(seed, "copies")))
                : rows;
    }

    /** Returns the same rows, whose folds run forward along a column. */
    public ModelRows forwardAlong(int column) {
        return new ModelRows(values, targets, Folds.forward(values.column(column)), wild, blanked);
    }

    /** Returns whether the folds can judge a model of every target. */
    public boolean canJudge() {
        return targets.stream().allMatch(target -> folds.canJudge(target.labels()));
    }

    /** Turns the far cells of some columns into gaps, and leaves out the rows that have one as a target. */
    public ModelRows withoutFarCells(List<Variable> variables) {
        Map<Integer, Set<Double>> far = new TreeMap<>();
        variables.stream()
                .filter(variable -> variable.levels() == 0)
                .forEach(variable -> far.put(variable.column(), FarCells.among(values.column(variable.column()))));
        far.values().removeIf(Set::isEmpty);
        RowSet blank =
                values.withColumns(j -> withGaps(values.column(j), far.getOrDefault(j, Set.of())), values.width());
        IntPredicate isWild = targets.stream()
                .filter(target -> target.classes() == 0)
                .<IntPredicate>map(target -> {
                    Set<Double> labels = FarCells.among(target.labels());
                    return i -> !labels.isEmpty() && labels.contains(target.labels()[i]);
                })
                .reduce(i -> false, IntPredicate::or);
        RowSet left =
                values.select(IntStream.range(0, values.count()).filter(isWild).toArray());
        ModelRows all = new ModelRows(blank, targets, folds, left, far);
        return left.count() == 0
                ? all
                : all.select(IntStream.range(0, values.count())
                        .filter(isWild.negate())
                        .toArray());
    }

    private static double[] withGaps(double[] column, Set<Double> far) {
        return far.isEmpty()
                ? column
                : Arrays.stream(column)
                        .map(value -> far.contains(value) ? Double.NaN : value)
                        .toArray();
    }

    private ModelRows select(int[] rows) {
        return new ModelRows(
                values.select(rows),
                targets.stream()
                        .map(target -> new Target(RowSet.select(target.labels(), rows), target.classes()))
                        .toList(),
                folds.select(rows),
                wild,
                blanked);
    }

    /** Returns how many observations the rows stand for, by their counts. */
    public double observations() {
        return Arrays.stream(values.tags().get(RowTags.Kind.COPIES)).sum();
    }

    /** Returns a row for each observation, or for a random sample of about so many of them. */
    public ModelRows expanded(int most, long seed) {
        double[] counts = values.tags().get(RowTags.Kind.COPIES);
        double[] ends = counts.clone();
        Arrays.parallelPrefix(ends, Double::sum);
        double total = ends[ends.length - 1];
        RandomGenerator random = Seeds.generator(seed, "observations");
        int[] rows = new int[(int) Math.min(most, total)];
        for (int i = 0; i < rows.length; i++) {
            int found = Arrays.binarySearch(ends, (total <= most ? i : Math.floor(random.nextDouble() * total)) + 0.5);
            int other = random.nextInt(i + 1);
            rows[i] = rows[other];
            rows[other] = -found - 1;
        }
        ModelRows each = select(rows);
        RowTags tags = each.values.tags().without(RowTags.Kind.WEIGHT).without(RowTags.Kind.COPIES);
        // As with identical rows, the observations of a row share its fold unless they are many.
        boolean areSeparate = !tags.areDependent() && total >= Folds.USUAL_COPIES * (double) counts.length;
        return new ModelRows(
                each.values.with(each.values.labels(), tags),
                each.targets,
                areSeparate ? Folds.independent(rows.length, seed) : each.folds,
                wild,
                blanked);
    }
}
