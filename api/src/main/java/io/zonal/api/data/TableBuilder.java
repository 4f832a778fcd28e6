package io.zonal.api.data;

import static java.util.stream.Collectors.joining;

import io.zonal.api.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Collects rows into a {@link Table}. Rows with a missing value (NaN) are dropped and counted. A table that outgrows
 * its share of the heap moves to a temporary file, which goes when the table is collected or the process ends.
 */
public final class TableBuilder {
    /** The largest magnitude of a value. Below it, fourth powers stay finite. */
    public static final double MAX_MAGNITUDE = 1e70;

    /** The most classes of a target. */
    public static final int MAX_CLASSES = 64;

    /** The share of the heap that a table may take; the rest is for fitting it. */
    private static final double HEAP_SHARE = 0.3;

    private final List<String> features;
    private final String target;
    private final List<RawBlock> blocks = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private final List<Category> categories = new ArrayList<>();
    private @Nullable BlockFile file;
    private boolean built;
    /** One array per predictor and a last one for the target, as in {@link #missing}. */
    private final double[][] pending;

    private final long[] missing;
    /** The classes in the order in which they were met, which gives their codes until the table is built. */
    private final List<String> classes = new ArrayList<>();

    private boolean numeric;
    private int pendingRows;
    private long seen;
    private long dropped;

    TableBuilder(List<String> features, String target) {
        if (features.isEmpty()) {
            throw new BadInputException("there is no predictor beside the target '" + target + "'");
        }
        this.features = List.copyOf(features);
        this.target = target;
        if (!staysInMemory(2 * RawBlock.MAX_ROWS, features.size())) {
            throw BadInputException.tooLarge(
                    "reading " + features.size() + " columns",
                    8.0 * RawBlock.MAX_ROWS * (features.size() + 1),
                    HEAP_SHARE * Runtime.getRuntime().maxMemory() / 2);
        }
        this.pending = new double[features.size() + 1][RawBlock.MAX_ROWS];
        this.missing = new long[features.size() + 1];
    }

    /** Returns whether a table of this size stays on the heap. */
    public static boolean staysInMemory(long rows, int predictors) {
        return 8.0 * rows * (predictors + 1)
                <= HEAP_SHARE * Runtime.getRuntime().maxMemory();
    }

    /** Records that some of the predictors stand for a column of text, so that a model can code new rows alike. */
    public TableBuilder coding(Category category) {
        if (Collections.indexOfSubList(features, category.features()) < 0) {
            throw new IllegalArgumentException("the predictors do not include " + category.features());
        }
        categories.add(category);
        return this;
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
            pending[j][pendingRows] = value;
        }
        if (!complete) {
            dropped++;
        } else if (++pendingRows == RawBlock.MAX_ROWS) {
            flush();
        }
        return this;
    }

    /** Records something that the user should know about how the rows were read. */
    public TableBuilder warn(String warning) {
        warnings.add(warning);
        return this;
    }

    /** Returns the table, after which no row can be added. */
    public Table build() {
        if (seen == dropped) {
            throw new BadInputException(
                    seen == 0 ? "there are no data rows" : "every row has a missing value (" + missingCounts() + ")");
        }
        flush();
        List<String> all = new ArrayList<>(warnings);
        if (dropped > 0) {
            all.add("dropped " + dropped + " of " + seen + " rows for missing values (" + missingCounts() + ")");
        }
        List<String> sorted = classes.stream().sorted().toList();
        built = true;
        List<RawBlock> inMemory = List.copyOf(blocks);
        return new StoredTable(
                features,
                List.copyOf(categories),
                target,
                sorted,
                classes.stream().map(sorted::indexOf).toList(),
                List.copyOf(all),
                seen - dropped,
                file == null ? position -> inMemory.get((int) position) : file::read);
    }

    private void flush() {
        if (pendingRows == 0) {
            return;
        }
        double[][] columns = new double[features.size()][];
        Arrays.setAll(columns, j -> Arrays.copyOf(pending[j], pendingRows));
        blocks.add(new RawBlock(columns, Arrays.copyOf(pending[features.size()], pendingRows)));
        pendingRows = 0;
        if (!staysInMemory(seen - dropped, features.size())) {
            file = file == null ? new BlockFile(features.size()) : file;
            blocks.forEach(file::add);
            blocks.clear();
        }
    }

    private String missingCounts() {
        List<String> counts = IntStream.range(0, missing.length)
                .filter(j -> missing[j] > 0)
                .mapToObj(j -> missing[j] + " in '" + source(j) + "'")
                .distinct()
                .toList();
        return counts.stream().limit(8).collect(joining(", ", "", counts.size() > 8 ? ", ..." : ""));
    }

    private String name(int column) {
        return column < features.size() ? features.get(column) : target;
    }

    private String source(int column) {
        return categories.stream()
                .filter(category -> category.features().contains(name(column)))
                .map(Category::column)
                .findFirst()
                .orElse(name(column));
    }
}
