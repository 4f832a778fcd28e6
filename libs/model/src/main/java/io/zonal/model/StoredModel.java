package io.zonal.model;

import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import io.zonal.api.core.AffineMap;
import io.zonal.api.core.Bumps;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Everything in a model, as its file has it. The names of the components are the keys of the format.
 *
 * @param directions one row of raw loadings per index
 * @param heldOut R squared or accuracy on held-out rows, if any could be held out
 */
public record StoredModel(
        Provenance provenance,
        String target,
        List<String> classes,
        List<String> features,
        List<Coding> categories,
        List<List<Double>> directions,
        Curve link,
        @Nullable Double heldOut) {
    /** A {@link io.zonal.api.data.Category}. */
    public record Coding(String column, List<String> levels) {}

    /** Where a model came from. */
    public record Provenance(String library, String options, long seed, long rows, String dataHash) {}

    /** A {@link SmoothLink} of the indices {@code axes x + shifts}. */
    public record Curve(
            List<List<Double>> axes,
            List<Double> shifts,
            List<List<Double>> centres,
            List<Double> radii,
            List<List<Double>> coefficients,
            List<List<Double>> ranges,
            double lowest,
            double highest) {
        /** Takes a predictor of mapped rows to raw ones. */
        public static Curve of(Predictor predictor, AffineMap map) {
            List<double[]> axes = Arrays.stream(predictor.axes().toArray())
                    .map(map::toRawUnits)
                    .toList();
            SmoothLink link = predictor.link();
            return new Curve(
                    axes.stream().map(Doubles::asList).toList(),
                    axes.stream()
                            .map(axis -> -map.columns().stream()
                                    .mapToDouble(column -> axis[column.source()] * column.centre())
                                    .sum())
                            .toList(),
                    lists(link.basis().centres()),
                    IntStream.range(0, link.basis().centres().rows())
                            .mapToObj(link.basis()::radius)
                            .toList(),
                    lists(link.coefficients()),
                    lists(link.ranges()),
                    link.lowest(),
                    link.highest());
        }

        /** Rebuilds the link, which gives so many values. */
        public SmoothLink toLink(int outputs) {
            Bumps basis = new Bumps(matrix(centres, radii.size(), shifts.size()), Doubles.toArray(radii));
            return new SmoothLink(
                    basis,
                    matrix(coefficients, outputs, basis.size()),
                    matrix(ranges, shifts.size(), 2),
                    lowest,
                    highest);
        }
    }

    /** Lists the rows of a matrix. */
    public static List<List<Double>> lists(Matrix matrix) {
        return Arrays.stream(matrix.toArray()).map(Doubles::asList).toList();
    }

    /** Builds a matrix from rows, which must have the given shape. */
    public static Matrix matrix(List<List<Double>> lists, int rows, int columns) {
        if (lists.size() != rows || lists.stream().anyMatch(row -> row.size() != columns)) {
            throw new IllegalArgumentException("an array is not " + rows + " by " + columns);
        }
        return Matrix.of(rows, columns, (i, j) -> lists.get(i).get(j));
    }
}
