package io.zonal.tables.reading;

import io.zonal.api.Notice;
import io.zonal.api.Setting;
import io.zonal.api.data.Kernels;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Reducer;
import io.zonal.api.data.Storage;
import io.zonal.api.data.TableBuilder;
import java.util.Arrays;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** A target of a few whole numbers may be classes or an amount. Its name decides, and a warning says how. */
public final class NumberedClasses {
    private static final Pattern NAME = Pattern.compile(
            "(?i:(.*[^a-z])?(class|label|category|cluster|species|type|digit)(es|s)?([ _.-]?(id|no|code))?)|.*[a-z](Class|Label|Category|Type)");

    /** An amount with no more values than these could well be classes. */
    private static final int FEW = 10;

    /** A class has at least so many rows on average. */
    private static final int ROWS_PER_CLASS = 3;

    private NumberedClasses() {}

    /** Returns the rows with classes as their target, if its name and its values say so. */
    public static TypedRows applyTo(TypedRows rows, Storage storage) {
        TypedColumn target = rows.target();
        if (!target.mayBeNames() || !NAME.matcher(target.name()).matches()) {
            return rows;
        }
        double[] values = rows.stored().blocks().apply(storage).accumulate(new Labels()).stream()
                .mapToDouble(value -> value)
                .toArray();
        return areFew(values, 2, TableBuilder.MAX_CLASSES, rows.stored().kept())
                ? rows.withLevels(new Recoding(rows.predictors().size(), values), true, "")
                        .withNotice(new Notice(
                                "the target '" + target.name() + "' holds " + values.length
                                        + " whole numbers under a name for classes, so it was read as classes",
                                Setting.READING))
                : rows;
    }

    /** Says that a target was read as an amount, if some of its labels leave doubt. */
    public static Optional<Notice> ofAmount(TypedColumn target, double[] labels) {
        double[] values = Arrays.stream(labels).distinct().limit(FEW + 1).toArray();
        // With 0 and 1, either reading gives the chance of a 1.
        return Optional.of(new Notice(
                        "the target '" + target.name() + "' holds only " + values.length
                                + " whole numbers, and was read as an amount, not as classes",
                        Setting.READING))
                .filter(any -> target.mayBeNames()
                        && areFew(
                                values,
                                Arrays.stream(values).allMatch(y -> y == 0 || y == 1) ? 3 : 2,
                                FEW,
                                labels.length));
    }

    private static boolean areFew(double[] values, int fewest, int most, long rows) {
        return values.length >= fewest
                && values.length <= Math.min(most, rows / ROWS_PER_CLASS)
                && Arrays.stream(values).allMatch(value -> value == Math.rint(value));
    }

    /** The different labels, up to one more than there may be classes. */
    private record Labels() implements Reducer<RawBlock, TreeSet<Double>> {
        @Override
        public TreeSet<Double> start() {
            return new TreeSet<>();
        }

        @Override
        public void add(TreeSet<Double> found, RawBlock block, Kernels kernels) {
            Arrays.stream(block.labels())
                    .takeWhile(any -> found.size() <= TableBuilder.MAX_CLASSES)
                    .forEach(label -> found.add(label + 0.0));
        }

        @Override
        public void merge(TreeSet<Double> earlier, TreeSet<Double> later) {
            later.stream()
                    .takeWhile(any -> earlier.size() <= TableBuilder.MAX_CLASSES)
                    .forEach(earlier::add);
        }
    }
}
