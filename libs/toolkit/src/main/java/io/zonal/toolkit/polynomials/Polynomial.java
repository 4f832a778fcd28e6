package io.zonal.toolkit.polynomials;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** An immutable polynomial in one variable, for algebra on coefficients. Evaluate by a recurrence instead. */
public final class Polynomial {
    private final double[] coefficients;

    private Polynomial(double[] coefficients) {
        this.coefficients = coefficients;
    }

    /** Takes the coefficients of {@code 1, t, t^2, ...}. */
    public static Polynomial of(double... coefficients) {
        return new Polynomial(coefficients.clone());
    }

    /** Returns the highest power that is stored. */
    public int degree() {
        return coefficients.length - 1;
    }

    /** Returns the coefficient of a power. */
    public double coefficient(int power) {
        return power >= 0 && power < coefficients.length ? coefficients[power] : 0;
    }

    /** Returns this plus {@code factor} times another. */
    public Polynomial plus(double factor, Polynomial other) {
        return tabulate(Math.max(degree(), other.degree()), k -> coefficient(k) + factor * other.coefficient(k));
    }

    /** Returns this times a number. */
    public Polynomial times(double factor) {
        return tabulate(degree(), k -> factor * coefficient(k));
    }

    /** Returns this times {@code t}. */
    public Polynomial timesT() {
        return tabulate(degree() + 1, k -> coefficient(k - 1));
    }

    /** Returns the derivative. */
    public Polynomial derivative() {
        return tabulate(Math.max(0, degree() - 1), k -> (k + 1) * coefficient(k + 1));
    }

    private static Polynomial tabulate(int degree, IntToDoubleFunction coefficient) {
        return new Polynomial(
                IntStream.rangeClosed(0, degree).mapToDouble(coefficient).toArray());
    }
}
