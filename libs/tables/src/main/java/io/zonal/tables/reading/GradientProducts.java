package io.zonal.tables.reading;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Setting;
import io.zonal.api.Vectors;
import io.zonal.tables.source.MissingCodes;
import io.zonal.tables.source.Row;
import io.zonal.tables.source.RowSource;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The mean outer product of a table's gradient columns.
 *
 * @param predictors the predictor that each row and column of the matrix stands for
 * @param incomplete the rows that were left out, as they lack a gradient
 */
public record GradientProducts(List<String> predictors, Matrix mean, long incomplete) {

    /** Reads those of the predictors that are selected, if there are any. */
    public static Optional<GradientProducts> read(RowSource source, Selection selection) {
        if (selection.gradients().isEmpty()) {
            return Optional.empty();
        }
        List<String> names = source.names();
        List<String> predictors = selection.predictors().stream()
                .sorted()
                .map(names::get)
                .filter(selection.gradients()::containsKey)
                .toList();
        List<Integer> columns = predictors.stream()
                .map(name -> Objects.requireNonNull(selection.gradients().get(name)))
                .toList();
        double[] sums = source.accumulate(
                new Sums(columns, columns.stream().map(names::get).toList(), selection.codes()));
        double complete = sums[sums.length - 2];
        if (complete == 0) {
            throw new BadInputException("no row has all its gradients");
        }
        return Optional.of(new GradientProducts(
                predictors, Matrix.ofLowerTriangle(columns.size(), sums).times(1 / complete), (long)
                        sums[sums.length - 1]));
    }

    /** Returns the matrix for some inputs, each named by its column. Every one needs a gradient. */
    public Matrix of(List<String> inputs) {
        int[] places = inputs.stream().mapToInt(predictors::indexOf).toArray();
        for (int j = 0; j < places.length; j++) {
            if (places[j] < 0 || Collections.frequency(inputs, inputs.get(j)) > 1) {
                throw new BadInputException("the predictor '" + inputs.get(j) + "' "
                                + (places[j] < 0
                                        ? "has no column of gradients"
                                        : "has levels or gaps, so no gradient fits it"))
                        .mendedBy(Setting.FEATURES);
            }
        }
        return Matrix.of(places.length, places.length, (i, j) -> mean.get(places[i], places[j]));
    }

    /** Sums the lower triangle, and then counts the complete rows and the others. */
    private record Sums(List<Integer> columns, List<String> names, MissingCodes codes)
            implements RowSource.Pass<double[]> {
        @Override
        public double[] start() {
            return new double[columns.size() * (columns.size() + 1) / 2 + 2];
        }

        @Override
        public void add(double[] sums, Row row) {
            double[] gradient = IntStream.range(0, columns.size())
                    .mapToDouble(k -> codes.appliedTo(row).boundedNumber(columns.get(k), names.get(k)))
                    .toArray();
            boolean complete = Arrays.stream(gradient).noneMatch(Double::isNaN);
            sums[sums.length - (complete ? 2 : 1)]++;
            for (int i = 0, at = 0; complete && i < gradient.length; i++) {
                for (int j = 0; j <= i; j++) {
                    sums[at++] += gradient[i] * gradient[j];
                }
            }
        }

        @Override
        public void merge(double[] first, double[] second) {
            Vectors.addScaled(first, 1, second);
        }
    }
}
