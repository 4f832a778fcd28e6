package io.zonal.model.penalised;

import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import io.zonal.api.core.ComputedColumns;
import io.zonal.api.data.RawBlock;
import io.zonal.model.Surface;
import io.zonal.toolkit.Centres;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/** The basis of a {@link Surface}: its centres, and a radius for each index. */
record KernelBasis(Matrix centres, Matrix radii) {
    /** About one and a half standard deviations of an index, as the length of a Matern kernel. */
    static final double FIRST_RADIUS = 8;

    /** Narrower kernels would leave holes between the centres, and wider ones are all alike. */
    private static final double LEAST_RADIUS = 0.5;

    private static final double LARGEST_RADIUS = 256;

    /** The centres for 1,000 rows, at rank 1, 2, and so on. */
    private static final List<Integer> CENTRES = List.of(40, 60, 90, 130, 160, 190);

    /** Places centres where the rows are, as the radii measure distance. The rows are in random order. */
    static KernelBasis placed(double[][] indices, Matrix radii) {
        return placed(indices, radii, indices.length);
    }

    /** Places as many centres as a link of some other rank has. */
    static KernelBasis placed(double[][] indices, Matrix radii, int rankForCentres) {
        int rows = indices[0].length;
        double wanted =
                CENTRES.get(Math.min(rankForCentres, CENTRES.size()) - 1) * Math.min(2, Math.cbrt(rows / 1000.0));

        double least = Doubles.min(radii.row(0));
        Matrix points = Matrix.of(rows, indices.length, (i, a) -> indices[a][i] * least / radii.get(0, a));
        Matrix centres = Centres.place(points, (int) Math.max(2, Math.min(wanted, rows / 2.0)));
        return new KernelBasis(
                Matrix.of(centres.rows(), indices.length, (c, a) -> centres.get(c, a) * radii.get(0, a) / least),
                radii);
    }

    /** Multiplies the radii of some indices by a factor. */
    KernelBasis stretched(IntPredicate chosen, double factor) {
        return new KernelBasis(
                centres,
                Matrix.of(
                        1,
                        radii.columns(),
                        (i, a) -> Math.max(
                                LEAST_RADIUS,
                                Math.min(LARGEST_RADIUS, radii.get(0, a) * (chosen.test(a) ? factor : 1)))));
    }

    /** Returns the kernel of each centre at each centre. */
    Matrix atCentres() {
        ComputedColumns.Part kernels = kernels(centres.transpose().toArray()).part(0, centres.rows());
        double[][] rows = new double[centres.rows()][centres.rows()];
        for (int c = 0; c < rows.length; c++) {
            kernels.fill(c, rows[c]);
        }
        return Matrix.ofRows(rows);
    }

    /** Returns the columns 1, each index, and each kernel. */
    ComputedColumns at(double[][] indices) {
        return Designs.joined(List.of(Designs.constant(), Designs.stored(indices), kernels(indices)));
    }

    private ComputedColumns kernels(double[][] indices) {
        return Designs.of(centres.rows(), (from, rows) -> {
            double[][] some = atRows(indices, from, rows);
            return (centre, into) -> {
                squaredDistances(centre, some, rows, into);
                toKernels(into, rows);
            };
        });
    }

    /** Returns the slope, in each index and at each row, of a combination of the columns. */
    double[][] slopes(double[][] indices, double[] coefficients) {
        int rank = indices.length;
        int count = indices[0].length;
        double[][] slopes = new double[rank][count];
        double[] factors = new double[RawBlock.MAX_ROWS];
        for (int from = 0; from < count; from += factors.length) {
            int rows = Math.min(factors.length, count - from);
            double[][] some = atRows(indices, from, rows);
            double[][] sums = new double[rank][rows];
            for (int c = 0; c < centres.rows(); c++) {
                squaredDistances(c, some, rows, factors);
                toSlopes(factors, rows);
                for (int a = 0; a < rank; a++) {
                    double radius = radii.get(0, a);
                    addProducts(
                            sums[a],
                            coefficients[1 + rank + c] / (radius * radius),
                            factors,
                            some[a],
                            centres.get(c, a));
                }
            }
            for (int a = 0; a < rank; a++) {
                for (int i = 0; i < rows; i++) {
                    slopes[a][from + i] = coefficients[1 + a] + sums[a][i];
                }
            }
        }
        return slopes;
    }

    /** Copies the indices of some rows to the start of arrays, which is what the compiler can vectorise. */
    private static double[][] atRows(double[][] indices, int from, int rows) {
        double[][] some = new double[indices.length][];
        Arrays.setAll(some, a -> Arrays.copyOfRange(indices[a], from, from + rows));
        return some;
    }

    private void squaredDistances(int centre, double[][] indices, int rows, double[] into) {
        Arrays.fill(into, 0, rows, 0);
        for (int a = 0; a < indices.length; a++) {
            addSquares(into, indices[a], centres.get(centre, a), 1 / radii.get(0, a));
        }
    }

    private static void addSquares(double[] sums, double[] values, double centre, double factor) {
        for (int i = 0; i < values.length; i++) {
            double step = (values[i] - centre) * factor;
            sums[i] += step * step;
        }
    }

    private static void toKernels(double[] squares, int rows) {
        for (int i = 0; i < rows; i++) {
            squares[i] = Surface.kernel(Math.sqrt(squares[i]));
        }
    }

    private static void toSlopes(double[] squares, int rows) {
        for (int i = 0; i < rows; i++) {
            squares[i] = Surface.slopeOverDistance(Math.sqrt(squares[i]));
        }
    }

    private static void addProducts(double[] sums, double weight, double[] factors, double[] values, double centre) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += weight * factors[i] * (values[i] - centre);
        }
    }
}
