package io.zonal.tables.scaling;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.ColumnUse;
import io.zonal.tables.coding.LevelCoding;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** Takes directions, as loadings of the inputs, back to the user's columns. */
public final class Units {
    private final Coding coding;
    private final double[] means;
    private final double[] deviations;
    private final double[] featureDeviations;

    /** Takes a row of means and one of standard deviations, of the inputs of a coding that may group the levels otherwise. */
    public Units(Coding coding, Coding measured, Matrix moments) {
        this.coding = coding;
        this.means = new double[coding.width()];
        this.deviations = new double[coding.width()];
        for (int k = 0; k < coding.columns().size(); k++) {
            for (int j = 0; j < coding.columns().get(k).width(); j++) {
                int input = coding.start(k) + j;
                if (coding.columns().get(k) instanceof LevelCoding levels) {
                    means[input] = levels.share(j);
                    deviations[input] = Math.sqrt(means[input] * (1 - means[input]));
                } else {
                    means[input] = moments.get(0, measured.start(k) + j);
                    deviations[input] = moments.get(1, measured.start(k) + j);
                }
            }
        }
        this.featureDeviations = coding.featureDeviations(deviations);
    }

    /** Multiplies each loading by a power of its input's standard deviation. */
    public Matrix perDeviation(Matrix directions, int power) {
        return Matrix.of(
                directions.rows(),
                directions.columns(),
                (a, j) -> deviations[j] > 0 ? directions.get(a, j) * Math.pow(deviations[j], power) : 0);
    }

    /** Returns the diagonal matrix of the signs that make each direction's largest raw loading positive. */
    public Matrix signs(Matrix directions) {
        return Matrix.of(
                directions.rows(),
                directions.rows(),
                (a, b) -> a != b ? 0 : largest(coding.toFeatures(directions.row(a))) < 0 ? -1 : 1);
    }

    /** Returns the loadings of the features, in raw units, as unit vectors. */
    public Matrix raw(Matrix directions) {
        return each(directions, featureDeviations.length, direction -> unit(coding.toFeatures(direction)));
    }

    /** Returns the loadings of the features, per standard deviation, as unit vectors. */
    public Matrix standardised(Matrix directions) {
        return each(directions, featureDeviations.length, direction -> {
            double[] loadings = coding.toFeatures(direction);
            Arrays.setAll(loadings, j -> loadings[j] * featureDeviations[j]);
            return unit(loadings);
        });
    }

    /** Returns the loadings of the inputs, on the scale of {@link #raw}. */
    public Matrix ofInputs(Matrix directions) {
        return each(directions, coding.width(), direction -> {
            double[] shown = coding.toFeatures(direction);
            return divided(direction, largest(shown) == 0 ? direction : shown);
        });
    }

    /** Returns the standard deviation of what each of some columns adds to each index, as unit vectors. */
    public Matrix byColumn(Matrix directions, List<ColumnUse> columns) {
        return each(directions, columns.size(), direction -> {
            double[] sizes = unit(coding.contributions(unit(direction), means, deviations));
            return columns.stream()
                    .mapToDouble(use -> use.position() < 0 ? 0 : sizes[use.position()])
                    .toArray();
        });
    }

    private static Matrix each(Matrix directions, int length, UnaryOperator<double[]> function) {
        double[][] rows = Arrays.stream(directions.toArray()).map(function).toArray(double[][]::new);
        return Matrix.of(rows.length, length, (a, j) -> rows[a][j]);
    }

    private static double[] unit(double[] loadings) {
        return divided(loadings, loadings);
    }

    /** Divides by the length of a vector, if it has one. Dividing by its largest entry first avoids overflow. */
    private static double[] divided(double[] loadings, double[] by) {
        double size = Math.abs(largest(by));
        if (!(size > 0)) {
            return loadings;
        }
        double factor =
                1 / Vectors.norm(Arrays.stream(by).map(entry -> entry / size).toArray());
        return Arrays.stream(loadings)
                .map(loading -> factor * (loading / size) + 0.0)
                .toArray();
    }

    private static double largest(double[] loadings) {
        return Arrays.stream(loadings).reduce(0, (a, b) -> Math.abs(b) > Math.abs(a) ? b : a);
    }
}
