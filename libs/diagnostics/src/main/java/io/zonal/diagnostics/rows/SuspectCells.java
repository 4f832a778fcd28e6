package io.zonal.diagnostics.rows;

import static java.util.stream.Collectors.joining;

import com.google.common.math.Quantiles;
import com.google.common.math.Stats;
import com.google.common.primitives.Doubles;
import io.zonal.api.Notice;
import io.zonal.api.Setting;
import io.zonal.api.Vectors;
import io.zonal.api.data.RowTags;
import io.zonal.tables.coding.CodedTable;
import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.NumberCoding;
import io.zonal.tables.source.Cells;
import io.zonal.toolkit.order.Fences;
import io.zonal.validation.HeldOutRows;
import io.zonal.validation.RowSet;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Names the cells of a sample that are likely codes for "not measured", or that stand so far out that they can steer a fit. */
public final class SuspectCells {

    /** A cell is far if a gap as wide as all the others sets it apart. */
    private static final double FAR = 1;

    private static final int MOST_NAMED = 5;

    /** A row steers the fit if it has this share of all squared errors, and an error of so many times the median size. */
    private static final double MUCH_OF_THE_ERROR = 0.25;

    private static final double GROSS_ERROR = 12;

    private final RowSet sample;
    private final CodedTable table;
    private final List<String> codes = new ArrayList<>();
    private final List<String> far = new ArrayList<>();
    private final Set<Double> namedPlaces = new HashSet<>();

    /** Takes the labels that a model left out, and its held-out rows. */
    public SuspectCells(RowSet sample, CodedTable table, List<Double> leftOut, Optional<HeldOutRows> held) {
        this.sample = sample;
        this.table = table;
        Coding coding = table.coding();
        for (int k = 0; k < coding.columns().size(); k++) {
            if (coding.columns().get(k) instanceof NumberCoding number
                    && number.width() > 0
                    && coding.partOfDate(k).isEmpty()) {
                inspect(number.name(), sample.column(coding.start(k)), List.of());
            }
        }
        if (table.classes().isEmpty()) {
            inspect(table.target(), sample.labels(), leftOut);
            held.ifPresent(this::inspectErrors);
        }
    }

    /** Returns one warning for the codes, and one for the far cells. */
    public List<Notice> notices() {
        List<Notice> notices = new ArrayList<>();
        if (!codes.isEmpty()) {
            notices.add(new Notice(
                    "some numbers look like codes for 'not measured': " + listed(codes), Setting.MISSING_VALUES));
        }
        if (!far.isEmpty()) {
            notices.add(new Notice("cells that stand far apart can steer the fit, so check them: " + listed(far)));
        }
        return notices;
    }

    private static String listed(List<String> items) {
        return items.stream()
                .limit(MOST_NAMED)
                .collect(joining(
                        "; ", "", items.size() > MOST_NAMED ? "; and " + (items.size() - MOST_NAMED) + " more" : ""));
    }

    private void inspect(String name, double[] values, List<Double> leftOut) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        List<Double> found = LikelyCodes.among(sorted);
        for (double code : found) {
            int[] rows = IntStream.range(0, values.length)
                    .filter(i -> values[i] == code)
                    .toArray();
            codes.add(Cells.textOf(code) + " in " + (sample.count() < table.rows() ? "at least " : "") + rows.length
                    + (rows.length == 1 ? " cell" : " cells") + " of '" + name + "'" + named(rows));
        }
        double[] fences = Fences.of(sorted, FAR);
        int[] rows = IntStream.range(0, values.length)
                .filter(i -> (values[i] < fences[0] || values[i] > fences[1])
                        && !found.contains(values[i])
                        && !leftOut.contains(values[i]))
                .toArray();
        Arrays.stream(rows)
                .mapToObj(i -> values[i])
                .max(Comparator.comparingDouble(value -> Math.max(fences[0] - value, value - fences[1])))
                .ifPresent(furthest -> far.add("'" + name + "' is " + (rows.length > 1 ? "as far out as " : "")
                        + Cells.textOf(furthest) + named(rows)));
    }

    private String named(int[] rows) {
        RowTags tags = sample.tags().select(rows);
        namedPlaces.addAll(Doubles.asList(tags.get(RowTags.Kind.PLACE)));
        return table.places().inBrackets(tags);
    }

    /** A slip may lie within its column's range, and show only in the error. */
    private void inspectErrors(HeldOutRows held) {
        double[] labels = held.rows().labels();
        double[] sizes = IntStream.range(0, labels.length)
                .mapToDouble(i -> Math.abs(labels[i] - held.predicted().get(i, 0)))
                .toArray();
        double least = Doubles.max(
                Math.sqrt(MUCH_OF_THE_ERROR) * Vectors.norm(sizes),
                GROSS_ERROR * Quantiles.median().compute(sizes),
                Stats.of(labels).populationStandardDeviation());
        for (int i : IntStream.range(0, sizes.length)
                .filter(row -> sizes[row] > least)
                .toArray()) {
            RowTags tags = held.rows().tags().select(i);
            if (Arrays.stream(tags.get(RowTags.Kind.PLACE)).noneMatch(namedPlaces::contains)) {
                far.add("'" + table.target() + "' is " + Cells.textOf(labels[i]) + " where the other rows predict "
                        + new BigDecimal(held.predicted().get(i, 0), new MathContext(3)).toPlainString()
                        + table.places().inBrackets(tags));
            }
        }
    }
}
