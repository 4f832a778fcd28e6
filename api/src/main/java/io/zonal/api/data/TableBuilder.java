package io.zonal.api.data;

import static java.util.stream.Collectors.joining;

import io.zonal.api.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Collects rows into a {@link Table} in memory. Rows with a missing value (NaN) are dropped and counted. */
public final class TableBuilder {
    /** The largest magnitude of a value. Below it, fourth powers stay finite. */
    public static final double MAX_MAGNITUDE = 1e70;

    /** The most classes of a target. */
    public static final int MAX_CLASSES = 64;

    /** The share of the heap that a table may take; the rest is for fitting it. */
    private static final double HEAP_SHARE = 0.6;

    private final List<String> features;
    private final String target;
    private final List<RawBlock> blocks = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    /** One array per predictor and a last one for the target, as in {@link #missing}. */
    private final double[][] pending;

    private final long[] missing;
    /** The classes in the order in which they were met, which gives their codes until the table is built. */
    private final List<String> classes = new ArrayList<>();

    private boolean numeric;
    private int pendingRows;
    private long seen;
    private long dropped;

    private record InMemory(
            List<String> features, String target, List<String> classes, List<String> warnings, List<RawBlock> rows)
            implements Table {
        @Override
        public Blocks<RawBlock> blocks(Storage storage) {
            return storage.of(rows);
        }
    }

    TableBuilder(List<String> features, String target) {
        if (features.isEmpty()) {
            throw new BadInputException("there is no predictor beside the target '" + target + "'");
        }
        this.features = List.copyOf(features);
        this.target = target;
        expect(RawBlock.MAX_ROWS);
        this.pending = new double[features.size() + 1][RawBlock.MAX_ROWS];
        this.missing = new long[features.size() + 1];
    }

    /** Refuses now, before any is stored, if this many rows would not fit in memory. */
    public TableBuilder expect(long rows) {
        double bytes = 8.0 * rows * (features.size() + 1);
        double free = HEAP_SHARE * Runtime.getRuntime().maxMemory();
        if (bytes > free) {
            throw BadInputException.tooLarge(
                    "holding " + rows + " rows of " + (features.size() + 1) + " columns", bytes, free);
        }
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

    /** Returns the table of the rows added so far. */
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
        return new InMemory(
                features,
                target,
                sorted,
                List.copyOf(all),
                blocks.stream().map(block -> recoded(block, sorted)).toList());
    }

    /** Codes follow the sorted names, so that they ignore the order of the rows. */
    private RawBlock recoded(RawBlock block, List<String> sorted) {
        if (sorted.isEmpty()) {
            return block;
        }
        return new RawBlock(
                IntStream.range(0, block.dimension()).mapToObj(block::column).toArray(double[][]::new),
                Arrays.stream(block.labels())
                        .map(code -> sorted.indexOf(classes.get((int) code)))
                        .toArray());
    }

    private void flush() {
        if (pendingRows > 0) {
            expect(seen - dropped);
            double[][] columns = new double[features.size()][];
            Arrays.setAll(columns, j -> Arrays.copyOf(pending[j], pendingRows));
            blocks.add(new RawBlock(columns, Arrays.copyOf(pending[features.size()], pendingRows)));
            pendingRows = 0;
        }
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
