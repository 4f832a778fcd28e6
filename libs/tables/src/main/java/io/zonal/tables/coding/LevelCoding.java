package io.zonal.tables.coding;

import io.zonal.api.BadInputException;
import io.zonal.api.Vectors;
import io.zonal.tables.source.Cells;
import io.zonal.tables.source.Flags;
import io.zonal.tables.source.Row;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A column of levels. Each level has a slot, and two more slots follow: one for any other value, and one for a gap. The
 * slots fall into groups, and each group but the first has an input of 0 or 1. A slot without a group is scored as a
 * typical row, whose inputs are the groups' shares of the rows.
 */
public final class LevelCoding implements ColumnCoding {
    /** The group of a slot that has none. */
    public static final int TYPICAL = -1;

    private static final long serialVersionUID = 1;

    private final String name;
    private final List<String> levels;
    private final boolean isBoolean;
    private final boolean listsAll;
    private final List<Slot> slots;
    private final @Nullable Category category;
    private final double[] shares;
    private final Map<String, Integer> byFolded = new HashMap<>();

    /** A slot's group, and how many rows of the fit fell into the slot. */
    public record Slot(int group, long rows) implements Serializable {}

    /**
     * Takes two more slots than levels.
     *
     * @param isBoolean whether the levels are false and true, whose one feature has the column's name
     * @param listsAll whether any other value is new, or was in no more than a row or two
     */
    public LevelCoding(String name, List<String> levels, boolean isBoolean, boolean listsAll, List<Slot> slots) {
        if (slots.size() != levels.size() + 2
                || (isBoolean && levels.size() != 2)
                || slots.stream()
                        .anyMatch(slot -> slot.group() < TYPICAL || slot.group() >= slots.size() || slot.rows() < 0)) {
            throw new IllegalArgumentException("the slots of '" + name + "' do not match its levels");
        }
        this.name = name;
        this.levels = List.copyOf(levels);
        this.isBoolean = isBoolean;
        this.listsAll = listsAll;
        this.slots = List.copyOf(slots);
        IntStream.range(0, levels.size()).forEach(k -> byFolded.putIfAbsent(Cells.folded(levels.get(k)), k));
        this.category = levels.size() < 2 ? null : new Category(name, levels);
        double[] rows = new double[slots.stream().mapToInt(Slot::group).max().orElseThrow() + 1];
        slots.stream()
                .filter(slot -> slot.group() != TYPICAL)
                .forEach(slot -> rows[slot.group()] += (double) slot.rows());
        this.shares = Vectors.scaled(1 / Math.max(1, Arrays.stream(rows).sum()), rows);
    }

    @Override
    public String name() {
        return name;
    }

    /** Returns the levels. */
    public List<String> levels() {
        return levels;
    }

    /** Returns whether the column holds truth values. */
    public boolean isBoolean() {
        return isBoolean;
    }

    /** Returns whether any other value is new, or nearly so. */
    public boolean listsAll() {
        return listsAll;
    }

    /** Returns the slots: those of the levels, that of any other value, and that of a gap. */
    public List<Slot> slots() {
        return slots;
    }

    /** Returns the column as a category, if its features are named after its levels. */
    public Optional<Category> category() {
        return isBoolean ? Optional.empty() : Optional.ofNullable(category);
    }

    /** Returns the share of the rows in which an input is 1. */
    public double share(int input) {
        return shares[input + 1];
    }

    /** Returns whether a value stands for a level that the fit saw seldom or never. */
    public boolean isNew(double value) {
        return listsAll && value == levels.size();
    }

    /** Returns whether the shares of the groups are known. A model of format 1 lacks them. */
    public boolean knowsTypical() {
        return Arrays.stream(shares).anyMatch(share -> share > 0);
    }

    @Override
    public List<String> features() {
        return isBoolean ? List.of(name) : category().map(Category::features).orElse(List.of());
    }

    @Override
    public int width() {
        return Math.max(0, shares.length - 1);
    }

    @Override
    public double read(Row row, int position) {
        String cell = row.text(position);
        int level = category == null ? levels.indexOf(cell) : category.indexOf(cell);
        if (level < 0 && !Cells.isMissingWord(cell)) {
            level = byFolded.getOrDefault(Cells.folded(cell), -1);
        }
        level = level < 0 ? Flags.among(levels, cell) : level;
        // A column of ticks has its other value as a gap.
        if (level < 0
                && levels.size() == 1
                && Flags.isTick(levels.get(0))
                && Flags.of(cell).isPresent()) {
            return Flags.isTick(cell) ? 0 : Double.NaN;
        }
        return level >= 0 ? level : Cells.isMissingWord(cell) ? Double.NaN : levels.size();
    }

    @Override
    public double input(double value, int index) {
        int group =
                slots.get(Double.isNaN(value) ? levels.size() + 1 : (int) value).group();
        return group == TYPICAL ? shares[index + 1] : group == index + 1 ? 1 : 0;
    }

    @Override
    public double ofFeatures(double[] features) {
        if (features.length == 0) {
            return levels.size();
        }
        int[] set = IntStream.range(0, features.length)
                .filter(k -> features[k] != 0)
                .toArray();
        if (set.length > 1 || (set.length == 1 && features[set[0]] != 1)) {
            throw new BadInputException("the predictors of '" + name + "' must be 0, but for at most one that is 1");
        }
        return set.length == 0 ? 0 : set[0] + 1;
    }

    @Override
    public double[] loadings(double slope, DoubleUnaryOperator points) {
        double[] sums = new double[shares.length];
        double[] rows = new double[shares.length];
        for (int k = 0; k < slots.size(); k++) {
            Slot slot = slots.get(k);
            if (slot.group() != TYPICAL) {
                sums[slot.group()] += slot.rows() * points.applyAsDouble(k > levels.size() ? Double.NaN : k);
                rows[slot.group()] += (double) slot.rows();
            }
        }
        return IntStream.range(1, shares.length)
                .mapToDouble(group -> sums[group] / Math.max(1, rows[group]) - sums[0] / Math.max(1, rows[0]))
                .toArray();
    }

    @Override
    public double[] toFeatures(double[] loadings) {
        double[] effects = effects(loadings);
        IntToDoubleFunction ofLevel = level -> slots.get(level).group() == TYPICAL
                ? 0
                : effects[slots.get(level).group()];
        return IntStream.range(1, levels.size())
                .mapToDouble(level -> ofLevel.applyAsDouble(level) - ofLevel.applyAsDouble(0))
                .toArray();
    }

    @Override
    public double[] featureDeviations(double[] deviations) {
        double rows = Math.max(
                1, slots.stream().mapToDouble(slot -> (double) slot.rows()).sum());
        return IntStream.range(1, levels.size())
                .mapToDouble(level -> slots.get(level).rows() / rows)
                .map(share -> Math.sqrt(share * (1 - share)))
                .toArray();
    }

    @Override
    public double contribution(double[] loadings, double[] means, double[] deviations) {
        double[] effects = effects(loadings);
        double size = Math.sqrt(IntStream.range(0, shares.length)
                .mapToDouble(group -> shares[group] * effects[group] * effects[group])
                .sum());
        return isBoolean && toFeatures(loadings)[0] < 0 ? -size : size;
    }

    /** Returns what each group adds to an index, beside a typical row. */
    double[] effects(double[] loadings) {
        double typical = width() == 0 ? 0 : Vectors.dot(loadings, Arrays.copyOfRange(shares, 1, shares.length));
        return IntStream.range(0, shares.length)
                .mapToDouble(group -> (group == 0 ? 0 : loadings[group - 1]) - typical)
                .toArray();
    }
}
