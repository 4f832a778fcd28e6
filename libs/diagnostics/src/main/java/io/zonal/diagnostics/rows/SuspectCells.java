package io.zonal.diagnostics.rows;

import static java.util.stream.Collectors.joining;

import com.google.common.math.Quantiles;
import com.google.common.math.Stats;
import com.google.common.primitives.Doubles;
import io.zonal.api.Notice;
import io.zonal.api.Setting;
import io.zonal.api.Vectors;
import io.zonal.api.data.RowTags;
import io.zonal.model.penalised.Outcome;
import io.zonal.model.penalised.RowSet;
import io.zonal.tables.coding.CodedTable;
import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.NumberCoding;
import io.zonal.tables.source.Cells;
import io.zonal.tables.source.Places;
import io.zonal.toolkit.Fences;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Names the cells of a sample that are likely codes for "not measured", or that stand so far out that they can steer a fit. */
public final class SuspectCells {

    /** Such as 99, -999, 999.9, 9998, -888 and -1. */
    private static final Pattern CODE = Pattern.compile("-?(9+(\\.9+)?|99+[5-8]|77+|88+|666+)|-1");

    /** A code of three digits is suspect even in one cell. */
    private static final double LONG_CODE = 100;

    private static final int MOST_CODES = 3;

    /** With fewer other values, a far or negative one may be a step of the scale. */
    private static final int MANY_VALUES = 10;

    /** A cell is far if a gap as wide as all the others sets it apart. */
    private static final double FAR = 1;

    private static final int MOST_NAMED = 5;

    /** A row steers the fit if it has this share of all squared errors, and an error of so many times the median size. */
    private static final double MUCH_OF_THE_ERROR = 0.25;

    private static final double GROSS_ERROR = 12;

    /** Weights are very uneven if they leave the rows worth less than this share of their number. */
    private static final double UNEVEN = 0.1;

    private final RowSet sample;
    private final CodedTable table;
    private final List<String> codes = new ArrayList<>();
    private final List<String> far = new ArrayList<>();
    private final Set<Double> farPlaces = new HashSet<>();

    /** Takes the predictor, if there is one. */
    public SuspectCells(RowSet sample, CodedTable table, Optional<Outcome> outcome) {
        this.sample = sample;
        this.table = table;
        Coding coding = table.coding();
        for (int k = 0; k < coding.columns().size(); k++) {
            if (coding.columns().get(k) instanceof NumberCoding number && number.width() > 0) {
                inspect(number.name(), sample.column(coding.start(k)), List.of());
            }
        }
        if (table.classes().isEmpty()) {
            inspect(
                    table.target(),
                    sample.labels(),
                    outcome.map(found -> Doubles.asList(found.wild().labels())).orElse(List.of()));
            outcome.ifPresent(this::inspectErrors);
        }
    }

    /** Returns the warning that a predictor left out some rows for their target, if it did. */
    public static Optional<Notice> ofWild(RowSet wild, Places places) {
        return Optional.of(wild.count())
                .filter(count -> count > 0)
                .map(count -> new Notice("the model and its scores leave out " + count + (count == 1 ? " row" : " rows")
                        + " whose target lies far from all others, for no reason that the columns show, such as "
                        + Cells.textOf(wild.labels()[0])
                        + places.inBrackets(wild.tags().get(RowTags.Kind.PLACE))));
    }

    /** Returns one warning for the codes, one for the far cells, and one for very uneven weights. */
    public List<Notice> notices() {
        List<Notice> notices = new ArrayList<>();
        if (!codes.isEmpty()) {
            notices.add(new Notice(
                    "likely codes for \"not measured\" were fitted as numbers: " + listed(codes),
                    Setting.MISSING_VALUES));
        }
        if (!far.isEmpty()) {
            notices.add(new Notice("cells that stand far apart can steer the fit, so check them: " + listed(far)));
        }
        unevenWeights().ifPresent(notices::add);
        return notices;
    }

    /** Rows of weights w tell as much as {@code (sum w)^2 / sum w^2} rows of equal weight, as Kish found. */
    private Optional<Notice> unevenWeights() {
        double[] weights = sample.tags().get(RowTags.Kind.WEIGHT);
        double total = Arrays.stream(weights).sum();
        double worth = total * total / Vectors.dot(weights, weights);
        if (!(worth < UNEVEN * weights.length)) {
            return Optional.empty();
        }
        int heaviest = Doubles.indexOf(weights, Doubles.max(weights));
        return Optional.of(new Notice(String.format(
                Locale.ROOT,
                "a few rows steer the fit by their weights: %d rows are worth %.0f of equal weight, and one has %.2g%% of it all%s",
                weights.length,
                worth,
                Math.min(99, 100 * weights[heaviest] / total),
                table.places().inBrackets(places(new int[] {heaviest})))));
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
        List<Double> found = new ArrayList<>(codesAtTop(sorted, 1));
        found.addAll(codesAtTop(
                IntStream.range(0, sorted.length)
                        .mapToDouble(k -> -sorted[sorted.length - 1 - k])
                        .toArray(),
                -1));
        for (double code : found) {
            int[] rows = IntStream.range(0, values.length)
                    .filter(i -> values[i] == code)
                    .toArray();
            codes.add(Cells.textOf(code) + " in " + (sample.count() < table.rows() ? "at least " : "") + rows.length
                    + (rows.length == 1 ? " cell" : " cells") + " of '" + name + "'"
                    + table.places().inBrackets(places(rows)));
            farPlaces.addAll(Doubles.asList(places(rows)));
        }
        double[] fences = Fences.of(sorted, FAR);
        int[] rows = IntStream.range(0, values.length)
                .filter(i -> (values[i] < fences[0] || values[i] > fences[1])
                        && !found.contains(values[i])
                        && !leftOut.contains(values[i]))
                .toArray();
        if (rows.length > 0) {
            far.add("'" + name + "' is " + (rows.length > 1 ? "as far out as " : "")
                    + Cells.textOf(furthest(values, rows, fences[0]))
                    + table.places().inBrackets(places(rows)));
            farPlaces.addAll(Doubles.asList(places(rows)));
        }
    }

    private static double furthest(double[] values, int[] rows, double from) {
        return Arrays.stream(rows)
                .mapToDouble(i -> values[i])
                .reduce((a, b) -> Math.abs(b - from) > Math.abs(a - from) ? b : a)
                .orElseThrow();
    }

    /** Takes ascending values times a sign, and returns the few largest, without it, if they look like codes and stand apart. */
    private static List<Double> codesAtTop(double[] sorted, int sign) {
        List<Double> top = new ArrayList<>();
        boolean lookLikeCodes = true;
        int rest = sorted.length;
        while (top.size() < MOST_CODES && lookLikeCodes) {
            double value = sorted[rest - 1];
            while (rest > 0 && sorted[rest - 1] == value) {
                rest--;
            }
            if (3 * rest < sorted.length || sorted[0] == sorted[rest - 1]) {
                break;
            }
            top.add(sign * value + 0.0);
            lookLikeCodes = CODE.matcher(Cells.textOf(sign * value)).matches();
            int cells = sorted.length - rest;
            double width = 2 * (sorted[rest - 1] - sorted[rest / 2]);
            double gap = (value - sorted[rest - 1]) / (width > 0 ? width : sorted[rest - 1] - sorted[0]);
            boolean hasMany =
                    Arrays.stream(sorted, 0, rest).distinct().limit(MANY_VALUES).count() == MANY_VALUES;
            boolean isOnlyNegative = sign < 0 && value > 0 && sorted[rest - 1] <= 0 && hasMany;
            if (lookLikeCodes
                    ? (cells > 1 || Math.abs(value) > LONG_CODE) && (gap >= FAR / 2 || isOnlyNegative)
                    : top.size() == 1
                            && (sign * value <= 0 || sign * value > LONG_CODE)
                            && cells > 2
                            && cells < rest
                            && hasMany
                            && gap >= FAR) {
                return top;
            }
        }
        return List.of();
    }

    private double[] places(int[] rows) {
        return sample.tags().select(rows).get(RowTags.Kind.PLACE);
    }

    /** A slip may lie within its column's range, and show only in the error. */
    private void inspectErrors(Outcome outcome) {
        outcome.held().ifPresent(held -> {
            double[] labels = held.rows().labels();
            double[] sizes = IntStream.range(0, labels.length)
                    .mapToDouble(i -> Math.abs(labels[i] - held.predicted().get(i, 0)))
                    .toArray();
            double least = Math.max(
                    Math.sqrt(MUCH_OF_THE_ERROR) * Vectors.norm(sizes),
                    Math.max(
                            GROSS_ERROR * Quantiles.median().compute(sizes),
                            Stats.of(labels).populationStandardDeviation()));
            for (int i = 0; i < sizes.length; i++) {
                double[] place = held.rows().tags().select(i).get(RowTags.Kind.PLACE);
                if (sizes[i] > least && Arrays.stream(place).noneMatch(farPlaces::contains)) {
                    far.add(String.format(
                            Locale.ROOT,
                            "'%s' is %s where the other rows predict %s%s",
                            table.target(),
                            Cells.textOf(labels[i]),
                            new BigDecimal(held.predicted().get(i, 0), new MathContext(3)).toPlainString(),
                            table.places().inBrackets(place)));
                }
            }
        });
    }
}
