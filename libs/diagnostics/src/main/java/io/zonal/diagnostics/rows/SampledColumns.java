package io.zonal.diagnostics.rows;

import io.zonal.api.Seeds;
import io.zonal.api.Vectors;
import io.zonal.tables.coding.CodedTable;
import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.NumberCoding;
import io.zonal.tables.dates.DatePart;
import io.zonal.toolkit.order.Ranks;
import io.zonal.toolkit.order.Shuffle;
import io.zonal.validation.RowSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** A sample's predictors and target, in the forms in which rows are compared. */
final class SampledColumns {

    /** A far cell counts as one of this many standard deviations. */
    private static final double CLIP = 4;

    /** A column of numbers with this many different values is a measurement, and not a code. */
    private static final int MANY_VALUES = 8;

    /** For each predictor, its inputs: a number standardised, and indicators as they are. */
    final List<double[][]> predictors = new ArrayList<>();

    /** The target's ranks, standardised, or the indicator of each class. */
    final double[][] target;

    final double[] labels;
    final boolean hasClasses;

    /** Those that are numbers with many values. */
    final List<double[][]> measurements = new ArrayList<>();

    /** The trend of each date. Like its other parts, it is not among the predictors: rows are often sorted by it, and never copies for it. */
    final List<double[]> trends = new ArrayList<>();

    SampledColumns(RowSet rows, CodedTable table) {
        Coding coding = table.coding();
        for (int k = 0; k < coding.columns().size(); k++) {
            double[][] inputs = IntStream.range(coding.start(k), coding.start(k + 1))
                    .mapToObj(rows::column)
                    .toArray(double[][]::new);
            if (coding.partOfDate(k).isPresent()) {
                if (inputs.length > 0 && coding.partOfDate(k).get() == DatePart.TREND) {
                    trends.add(standardised(inputs[0]));
                }
                continue;
            }
            if (inputs.length > 0 && coding.columns().get(k) instanceof NumberCoding) {
                if (hasManyValues(inputs[0])) {
                    measurements.add(inputs);
                }
                inputs[0] = standardised(inputs[0]);
            }
            if (inputs.length > 0) {
                predictors.add(inputs);
            }
        }
        this.labels = rows.labels();
        this.hasClasses = !table.classes().isEmpty();
        this.target = hasClasses
                ? IntStream.range(0, table.classes().size())
                        .mapToObj(c ->
                                Arrays.stream(labels).map(y -> y == c ? 1 : 0).toArray())
                        .toArray(double[][]::new)
                : new double[][] {standardised(Ranks.of(labels))};
    }

    int rows() {
        return labels.length;
    }

    /** Returns the inputs of some columns, row by row. */
    static double[][] byRow(List<double[][]> columns) {
        List<double[]> inputs = columns.stream().flatMap(Arrays::stream).toList();
        return IntStream.range(0, inputs.get(0).length)
                .mapToObj(i -> inputs.stream().mapToDouble(values -> values[i]).toArray())
                .toArray(double[][]::new);
    }

    /** Puts each column in a random order of its own. */
    static List<double[][]> shuffled(List<double[][]> columns) {
        RandomGenerator random = Seeds.generator(0, "copies by chance");
        return columns.stream()
                .map(inputs -> {
                    int[] order = Shuffle.order(inputs[0].length, random);
                    return Arrays.stream(inputs)
                            .map(values -> Arrays.stream(order)
                                    .mapToDouble(i -> values[i])
                                    .toArray())
                            .toArray(double[][]::new);
                })
                .toList();
    }

    private static boolean hasManyValues(double[] values) {
        return Arrays.stream(values).distinct().limit(MANY_VALUES).count() == MANY_VALUES;
    }

    private static double[] standardised(double[] values) {
        double[] centred = centred(values);
        double deviation = Math.sqrt(Vectors.dot(centred, centred) / centred.length);
        for (int i = 0; i < centred.length; i++) {
            centred[i] = deviation > 0 ? Math.max(-CLIP, Math.min(CLIP, centred[i] / deviation)) : 0;
        }
        return centred;
    }

    /** Subtracts the mean. That of equal values is exact, as it is summed from the first. */
    static double[] centred(double[] values) {
        double sum = 0;
        for (double value : values) {
            sum += value - values[0];
        }
        double[] centred = new double[values.length];
        for (int i = 0; i < centred.length; i++) {
            centred[i] = values[i] - values[0] - sum / values.length;
        }
        return centred;
    }
}
