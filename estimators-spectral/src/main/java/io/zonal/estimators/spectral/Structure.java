package io.zonal.estimators.spectral;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Eigenpairs;
import io.zonal.api.core.LinearAlgebra;
import java.util.Arrays;

/** A set of simple directions. Its point nearest to a vector comes from soft-thresholding the sizes of that vector's parts. */
interface Structure {
    /** The sets that can be named. */
    enum Kind {
        /** Few entries are not 0. */
        SPARSE,
        /** Few runs of consecutive entries are not 0. */
        GROUPS,
        /** All entries have one sign. */
        NON_NEGATIVE,
        /** The entries, row by row, form a matrix of low rank. */
        LOW_RANK
    }

    /** Returns the size of each part. The sum of the sizes is the norm that the set bounds. */
    double[] sizes();

    /** Returns the vector with each part's size lowered by a threshold, or 0. */
    double[] shrunk(double threshold);

    /** Returns the divergence of {@link #shrunk} in the vector: its degrees of freedom. */
    double freedom(double threshold);

    /** Splits a vector into parts. The width is that of a group, or of the matrix. */
    static Structure of(Kind kind, double[] vector, int width, LinearAlgebra algebra) {
        Matrix rows = Matrix.of(vector.length / width, width, (i, j) -> vector[i * width + j]);
        return switch (kind) {
            case SPARSE, GROUPS -> new Groups(rows);
            case LOW_RANK -> new LowRank(rows, algebra.eigen(rows.transpose().times(rows)));
            case NON_NEGATIVE -> {
                // A falling link turns the sign of the mean.
                double sign = Math.copySign(
                        1,
                        Arrays.stream(vector)
                                .map(value -> value * Math.abs(value))
                                .sum());
                yield new Groups(Matrix.of(vector.length, 1, (i, j) -> Math.max(0, sign * vector[i])));
            }
        };
    }

    private static double kept(double size, double threshold) {
        return size > threshold ? 1 - threshold / size : 0;
    }

    private static double[] flat(Matrix matrix) {
        return Arrays.stream(matrix.toArray()).flatMapToDouble(Arrays::stream).toArray();
    }

    /** Each row is a part. */
    record Groups(Matrix rows) implements Structure {
        @Override
        public double[] sizes() {
            return Arrays.stream(rows.toArray()).mapToDouble(Vectors::norm).toArray();
        }

        @Override
        public double[] shrunk(double threshold) {
            double[] sizes = sizes();
            return flat(Matrix.of(rows.rows(), rows.columns(), (i, j) -> kept(sizes[i], threshold) * rows.get(i, j)));
        }

        @Override
        public double freedom(double threshold) {
            return Arrays.stream(sizes())
                    .filter(size -> size > threshold)
                    .map(size -> 1 + (rows.columns() - 1) * kept(size, threshold))
                    .sum();
        }
    }

    /** Each singular value is a part. */
    record LowRank(Matrix matrix, Eigenpairs right) implements Structure {
        @Override
        public double[] sizes() {
            return Arrays.stream(right.values())
                    .limit(matrix.rows())
                    .map(value -> Math.sqrt(Math.max(0, value)))
                    .toArray();
        }

        @Override
        public double[] shrunk(double threshold) {
            double[] sizes = sizes();
            Matrix vectors = right.vectors().firstRows(sizes.length);
            return flat(matrix.times(vectors.transpose())
                    .times(Matrix.of(
                            sizes.length, matrix.columns(), (k, j) -> kept(sizes[k], threshold) * vectors.get(k, j))));
        }

        /** The formula of Candes, Sing-Long and Trzasko. */
        @Override
        public double freedom(double threshold) {
            double[] sizes = sizes();
            double sum = 0;
            for (int i = 0; i < sizes.length && sizes[i] > threshold; i++) {
                sum += 1 + Math.abs(matrix.rows() - matrix.columns()) * kept(sizes[i], threshold);
                for (int j = 0; j < sizes.length; j++) {
                    // Where both pass, the terms of the two orders sum to this twice.
                    sum += j == i
                            ? 0
                            : sizes[j] > threshold
                                    ? 1 - threshold / (sizes[i] + sizes[j])
                                    : 2
                                            * sizes[i]
                                            * (sizes[i] - threshold)
                                            / (sizes[i] * sizes[i] - sizes[j] * sizes[j]);
                }
            }
            return sum;
        }
    }
}
