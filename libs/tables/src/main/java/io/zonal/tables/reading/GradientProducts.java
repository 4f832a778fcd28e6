package io.zonal.tables.reading;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.source.Cells;
import io.zonal.tables.source.RowSource;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The mean outer product of a table's gradient columns, over the rows that have the target and those predictors.
 *
 * @param predictors the predictor that each row and column of the matrix stands for
 */
public record GradientProducts(List<String> predictors, Matrix mean, List<String> warnings) {
    /** A value is suspect if it is in few rows, and yet holds this share of its column's sum of squares. */
    private static final double SUSPECT_SHARE = 0.8;

    private static final int ROWS_PER_SUSPECT = 20;

    /** Reads those of the predictors that are selected, if there are any. */
    public static Optional<GradientProducts> read(RowSource source, ColumnSelection selection) {
        if (selection.gradients().isEmpty()) {
            return Optional.empty();
        }
        List<String> names = source.names();
        List<Integer> predictors = selection.predictors().stream()
                .sorted()
                .filter(j -> selection.gradients().containsKey(names.get(j)))
                .toList();
        List<Integer> columns = predictors.stream()
                .map(j -> Objects.requireNonNull(selection.gradients().get(names.get(j))))
                .toList();
        GradientSums sums = source.accumulate(new GradientSums.OfColumns(
                columns,
                Stream.concat(Stream.of(selection.target()), predictors.stream())
                        .toList(),
                selection.tags().getOrDefault(Role.WEIGHT, selection.tags().getOrDefault(Role.COUNT, -1)),
                List.copyOf(names),
                selection.codes()));
        List<String> ofColumns = columns.stream().map(names::get).toList();
        if (sums.complete == 0) {
            throw new BadInputException("no row has all its gradients"
                    + IntStream.range(0, columns.size())
                            .filter(k -> sums.gaps[k] > 0)
                            .boxed()
                            .max(Comparator.comparingLong(k -> sums.gaps[k]))
                            .map(k -> "; '" + ofColumns.get(k) + "' has " + sums.gaps[k] + " gaps")
                            .orElse(""));
        }
        Matrix products = Matrix.ofLowerTriangle(columns.size(), sums.products);
        return Optional.of(new GradientProducts(
                predictors.stream().map(names::get).toList(),
                products.times(1 / sums.weight),
                warnings(sums, ofColumns)));
    }

    private static List<String> warnings(GradientSums sums, List<String> columns) {
        return Stream.concat(
                        Stream.of(sums.incomplete)
                                .filter(rows -> rows > 0)
                                .map(rows -> "the directions leave out " + rows + " rows that lack a gradient"),
                        IntStream.range(0, columns.size())
                                .filter(k -> sums.atExtreme[k] * ROWS_PER_SUSPECT <= sums.complete
                                        && sums.atExtreme[k] * sums.extremes[k] * sums.extremes[k]
                                                > SUSPECT_SHARE * sums.squares[k])
                                .mapToObj(k -> "the value " + Cells.textOf(sums.extremes[k])
                                        + " outweighs all others in '" + columns.get(k)
                                        + "', and may have set a direction; if it is a code for a gap, declare it"))
                .toList();
    }

    /** Returns the matrix for some inputs, each named by its column. Every one needs a gradient. */
    public Matrix of(List<String> inputs) {
        int[] places = inputs.stream().mapToInt(predictors::indexOf).toArray();
        for (int j = 0; j < places.length; j++) {
            if (places[j] < 0 || Collections.frequency(inputs, inputs.get(j)) > 1) {
                throw new BadInputException(
                        "the predictor '" + inputs.get(j) + "' "
                                + (places[j] < 0
                                        ? "has no column of gradients; exclude it, or add one"
                                        : "has levels or filled gaps, which no gradient fits; exclude it, or drop the rows with gaps"));
            }
        }
        return Matrix.of(places.length, places.length, (i, j) -> mean.get(places[i], places[j]));
    }
}
