package io.zonal.training;

import io.zonal.api.Seeds;
import io.zonal.api.core.RawSample;
import io.zonal.api.data.RowTags;
import io.zonal.validation.Folds;
import io.zonal.validation.RowSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * The rows that a model is fitted to, in random order, and their folds.
 *
 * @param values a {@linkplain FarCells far cell} of a predictor is a gap in them
 * @param wild the rows that were left out, as their target is such a cell
 * @param blanked the columns in which such cells became gaps
 */
public record ModelRows(RowSet values, List<Target> targets, Folds folds, RowSet wild, List<Integer> blanked) {
    /** Takes a sample of the values, the columns to be read, and the targets of its rows. */
    public static ModelRows of(RawSample sample, int width, List<Variable> variables, List<Target> targets, long seed) {
        RowSet drawn = RowSet.of(sample, width);
        List<Integer> blanked = new ArrayList<>();
        for (Variable variable : variables) {
            double[] values = drawn.column(variable.column());
            Set<Double> far = variable.levels() == 0 ? FarCells.among(values) : Set.of();
            if (!far.isEmpty()) {
                Arrays.setAll(values, i -> far.contains(values[i]) ? Double.NaN : values[i]);
                blanked.add(variable.column());
            }
        }
        IntPredicate isWild = targets.stream()
                .filter(target -> target.classes() == 0)
                .<IntPredicate>map(target -> {
                    Set<Double> far = FarCells.among(target.labels());
                    return i -> !far.isEmpty() && far.contains(target.labels()[i]);
                })
                .reduce(i -> false, IntPredicate::or);
        RowSet wild =
                drawn.select(IntStream.range(0, drawn.count()).filter(isWild).toArray());
        ModelRows all = new ModelRows(drawn, targets, Folds.of(sample, drawn.tags(), seed), wild, blanked);
        return wild.count() == 0
                ? all
                : all.select(IntStream.range(0, drawn.count())
                        .filter(isWild.negate())
                        .toArray());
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
        return new ModelRows(
                each.values.with(each.values.labels(), tags),
                each.targets,
                tags.areDependent() ? each.folds : Folds.independent(rows.length, seed),
                wild,
                blanked);
    }
}
