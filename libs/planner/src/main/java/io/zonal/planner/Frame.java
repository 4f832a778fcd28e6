package io.zonal.planner;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.toolkit.polynomials.Gegenbauer;
import io.zonal.toolkit.polynomials.Hermite;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * The law of the indices at one radius, with its orthonormal polynomials. Points are given in standard coordinates
 * {@code v}, which are independent and close to standard normal.
 */
abstract sealed class Frame permits Frame.Gaussian, Frame.Sphere {
    /** Beyond this, a normal density times the square of {@code He_12} is under 1e-18. */
    private static final double WIDEST = 13;

    final Basis basis;
    final double radius;

    private Frame(Basis basis, double radius) {
        this.basis = basis;
        this.radius = radius;
    }

    /** Returns the largest size of a coordinate. */
    abstract double limit();

    /** Returns the density, which is 1 at the origin. */
    abstract double density(double[] v);

    abstract double[] indices(double[] v);

    /** Fills in the value of each polynomial. */
    abstract void polynomials(double[] v, double[] values);

    /** Draws a point whose coordinates are normal with a deviation, within the limit. */
    final double[] draw(double deviation, RandomGenerator random) {
        double[] v = new double[basis.rank()];
        for (int j = 0; j < v.length; j++) {
            do {
                v[j] = deviation * random.nextGaussian();
            } while (Math.abs(v[j]) > limit());
        }
        return v;
    }

    /** Standard normal indices {@code axes' v}, with products of Hermite polynomials in {@code v}. */
    static final class Gaussian extends Frame {
        private final Matrix toIndices;

        Gaussian(Basis basis, double radius, Matrix axes) {
            super(basis, radius);
            this.toIndices = axes.transpose();
        }

        @Override
        double limit() {
            return WIDEST;
        }

        @Override
        double density(double[] v) {
            return Math.exp(-Vectors.dot(v, v) / 2);
        }

        @Override
        double[] indices(double[] v) {
            return toIndices.times(v);
        }

        @Override
        void polynomials(double[] v, double[] values) {
            Arrays.fill(values, 1);
            double[] factors = new double[basis.highestDegree() + 1];
            for (int j = 0; j < v.length; j++) {
                Hermite.values(v[j], factors);
                for (int f = 0; f < values.length; f++) {
                    values[f] *= factors[basis.exponent(f, j)];
                }
            }
        }
    }

    /**
     * The first coordinates of a uniform point on a sphere, at the latitudes {@code v / sqrt(d)}. The harmonics that depend
     * on them alone are products over {@code j} of {@code cos^a} times a Gegenbauer polynomial in {@code sin} for
     * dimension {@code d - j + 2a}, where {@code a} is the degree in the later coordinates.
     */
    static final class Sphere extends Frame {
        private final int dimension;
        private final int width;
        private final Matrix toIndices;

        /** For each coordinate and polynomial, where its factor lies in a table by {@code a} and exponent. */
        private final int[][] places;

        /** For each coordinate and {@code a}, the roots of the recurrence of those Gegenbauer polynomials. */
        private final double[][][] steps;

        Sphere(Basis basis, double radius, int dimension, Matrix axes) {
            super(basis, radius);
            this.toIndices = axes.transpose();
            this.dimension = dimension;
            this.width = basis.highestDegree() + 1;
            this.places = new int[basis.rank()][basis.size()];
            this.steps = new double[basis.rank()][][];
            for (int j = 0; j < basis.rank(); j++) {
                int index = j;
                Arrays.setAll(places[j], f -> basis.degree(f, index + 1) * width + basis.exponent(f, index));
                steps[j] = IntStream.range(0, j == basis.rank() - 1 ? 1 : width)
                        .mapToObj(a -> new Gegenbauer(dimension - index + 2 * a))
                        .map(sphere -> IntStream.range(0, width)
                                .mapToDouble(k -> k == 0 ? 0 : Math.sqrt(sphere.recurrence(k)))
                                .toArray())
                        .toArray(double[][]::new);
            }
        }

        @Override
        double limit() {
            return Math.min(Math.PI / 2, WIDEST / Math.sqrt(dimension - basis.rank() - 0.5)) * Math.sqrt(dimension);
        }

        @Override
        double density(double[] v) {
            double log = 0;
            for (int j = 0; j < v.length && j < dimension - 2; j++) {
                double sine = Math.sin(latitude(v[j]));
                log += (dimension - j - 2) / 2.0 * Math.log1p(-sine * sine);
            }
            return Math.exp(log);
        }

        @Override
        double[] indices(double[] v) {
            double[] indices = new double[v.length];
            double left = radius;
            for (int j = 0; j < v.length; j++) {
                indices[j] = left * Math.sin(latitude(v[j]));
                left *= Math.cos(latitude(v[j]));
            }
            return indices.length == 1 ? indices : toIndices.times(indices);
        }

        @Override
        void polynomials(double[] v, double[] values) {
            Arrays.fill(values, 1);
            double[] factors = new double[steps[0].length * width];
            for (int j = 0; j < v.length; j++) {
                tabulate(j, latitude(v[j]), factors);
                for (int f = 0; f < values.length; f++) {
                    values[f] *= factors[places[j][f]];
                }
            }
        }

        private void tabulate(int j, double latitude, double[] factors) {
            double sine = Math.sin(latitude);
            double cosine = Math.cos(latitude);
            double power = 1;
            for (int a = 0; a < steps[j].length; a++) {
                double[] step = steps[j][a];
                int at = a * width;
                factors[at] = power;
                for (int k = 1; a + k < width; k++) {
                    factors[at + k] =
                            (sine * factors[at + k - 1] - (k > 1 ? step[k - 1] * factors[at + k - 2] : 0)) / step[k];
                }
                // One more power of cos^2 has the mean (n - 1) / n, in dimension n.
                double n = dimension - j + 2.0 * a;
                power *= cosine * Math.sqrt(n / (n - 1));
            }
        }

        private double latitude(double coordinate) {
            return coordinate / Math.sqrt(dimension);
        }
    }
}
