package io.zonal.api;

import java.util.Arrays;
import java.util.random.RandomGenerator;

/** Arithmetic on short vectors. Loops over data rows belong in the core instead. */
public final class Vectors {
    private Vectors() {}

    /** Returns the inner product. */
    public static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }

    /** Returns the Euclidean length. */
    public static double norm(double[] vector) {
        return Math.sqrt(dot(vector, vector));
    }

    /** Returns a new vector, {@code factor} times the given one. */
    public static double[] scaled(double factor, double[] vector) {
        double[] result = new double[vector.length];
        addScaled(result, factor, vector);
        return result;
    }

    /** Returns a new vector of length 1 in the direction of the given one. */
    public static double[] unit(double[] vector) {
        return scaled(1 / norm(vector), vector);
    }

    /** Adds {@code factor} times {@code term} to {@code sum}, in place. */
    public static void addScaled(double[] sum, double factor, double[] term) {
        for (int i = 0; i < term.length; i++) {
            sum[i] += factor * term[i];
        }
    }

    /** Draws independent standard normal entries. */
    public static double[] gaussian(int length, RandomGenerator random) {
        double[] vector = new double[length];
        Arrays.setAll(vector, i -> random.nextGaussian());
        return vector;
    }
}
