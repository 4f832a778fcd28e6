package io.zonal.api.data;

import static java.util.stream.Collectors.joining;

import io.zonal.api.BadInputException;
import io.zonal.api.store.BlockStore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Collects rows into a {@link Table}. Rows with a missing value (NaN) are dropped and counted. A table that outgrows
 * its share of the heap moves to a temporary file, which goes when the table is collected or the process ends.
 */
public final class TableBuilder {
    /** The largest magnitude of a value. Below it, fourth powers stay finite. */
    public static final double MAX_MAGNITUDE = 1e70;

    /** The most classes of a target. */
    public static final int MAX_CLASSES = 64;

    private final List<String> features;
    private final String target;
    private final BlockStore store;

    private boolean built;
    /** The gaps of each predictor, and last those of the target. */
    private final long[] missing;
    /** The classes in the order in which they were met, which gives their codes until the table is built. */
    private final List<String> classes = new ArrayList<>();

    private boolean numeric;
    private long seen;
    private long dropped;

    TableBuilder(List<String> features, String target) {
        if (features.isEmpty()) {
            throw new BadInputException("there is no predictor beside the target '" + target + "'");
        }
        this.features = List.copyOf(features);
        this.target = target;
        this.store = new BlockStore(features.size(), List.of(RowTags.Kind.PLACE));
        this.missing = new long[features.size() + 1];
    }

    /** Returns whether a table of this size stays on the heap. */
    public static boolean staysInMemory(long rows, int predictors) {
        return BlockStore.staysInMemory(rows, predictors);
    }

    /** Copies one row whose target is a number, or is missing. */
    public TableBuilder add(double[] x, double y) {
        numeric |= !Double.isNaN(y);
        return append(x, y);
    }

    /** Copies one row whose target is a class. */
    public TableBuilder add(double[] x, String className) {
        if (!classes.contains(className) && Arrays.stream(x).noneMatch(Double::isNaN)) {
            if (classes.size() == MAX_CLASSES) {
                throw new BadInputException("the target '" + target + "' is text with more than " + MAX_CLASSES
                        + " different values, too many for classes");
            }
            classes.add(className);
        }
        return append(x, classes.indexOf(className));
    }

    private TableBuilder append(double[] x, double y) {
        if (built) {
            throw new IllegalStateException("the table was already built");
        }
        if (numeric && !classes.isEmpty()) {
            throw new BadInputException("the target '" + target + "' mixes numbers and classes");
        }
        seen++;
        if (x.length != features.size()) {
            throw new BadInputException("row " + seen + " has " + x.length + " predictors, not " + features.size());
        }
        boolean complete = true;
        for (int j = 0; j <= x.length; j++) {
            double value = j < x.length ? x[j] : y;
            if (Double.isNaN(value)) {
                missing[j]++;
                complete = false;
            } else if (Math.abs(value) > MAX_MAGNITUDE) {
                throw new BadInputException("row " + seen + ", column '" + name(j) + "': " + value
                        + " is beyond the limit of " + MAX_MAGNITUDE);
            }
        }
        if (complete) {
            double[] numbered = Arrays.copyOf(x, x.length + 1);
            numbered[x.length] = (double) seen;
            store.add(numbered, y);
        } else {
            dropped++;
        }
        return this;
    }

    /** Returns the table, after which no row can be added. */
    public Table build() {
        if (seen == dropped) {
            throw new BadInputException(
                    seen == 0 ? "there are no data rows" : "every row has a missing value (" + missingCounts() + ")");
        }
        List<String> warnings = dropped == 0
                ? List.of()
                : List.of("dropped " + dropped + " of " + seen + " rows for missing values (" + missingCounts() + ")");
        List<String> sorted = classes.stream().sorted().toList();
        built = true;
        return new StoredTable(
                features,
                target,
                sorted,
                classes.stream().map(sorted::indexOf).toList(),
                warnings,
                seen - dropped,
                store.finish());
    }

    private String missingCounts() {
        List<String> counts = IntStream.range(0, missing.length)
                .filter(j -> missing[j] > 0)
                .mapToObj(j -> missing[j] + " in '" + name(j) + "'")
                .toList();
        return counts.stream().limit(8).collect(joining(", ", "", counts.size() > 8 ? ", ..." : ""));
    }

    private String name(int column) {
        return column < features.size() ? features.get(column) : target;
    }
}
