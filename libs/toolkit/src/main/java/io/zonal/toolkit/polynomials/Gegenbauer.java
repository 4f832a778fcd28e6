package io.zonal.toolkit.polynomials;

import java.io.Serializable;

/**
 * The polynomials {@code Q_l} that are orthonormal for one coordinate of a uniform point on the unit sphere.
 *
 * @param dimension {@code d}, the dimension of the space around the sphere: 2 or more
 */
public record Gegenbauer(int dimension) implements Serializable {
    /** Checks the dimension. */
    public Gegenbauer {
        if (dimension < 2) {
            throw new IllegalArgumentException("need a dimension of 2 or more, not " + dimension);
        }
    }

    /** Returns {@code n(d,l) = Q_l(1)^2}, the dimension of the spherical harmonics of a degree. */
    public double harmonics(int degree) {
        // C(d+l-1, l) - C(d+l-3, l-2), as a sum that does not cancel.
        return Counting.monomials(dimension - 1, degree) + Counting.monomials(dimension - 1, degree - 1);
    }

    /** Returns {@code Q_l(t)}, by the recurrence {@code (k+d-2) P_{k+1} = (2k+d-2) t P_k - k P_{k-1}}. */
    public double value(int degree, double t) {
        double older = 1;
        double newer = t;
        for (int k = 1; k < degree; k++) {
            double next = ((2.0 * k + dimension - 2) * t * newer - k * older) / (k + dimension - 2);
            older = newer;
            newer = next;
        }
        return degree == 0 ? 1 : Math.sqrt(harmonics(degree)) * newer;
    }

    /** Returns {@code c_0}, the coefficient of {@code t^l} in {@code Q_l}. */
    public double leadingCoefficient(int degree) {
        double product = 1;
        for (int k = 1; k <= degree; k++) {
            product *= recurrence(k);
        }
        return 1 / Math.sqrt(product);
    }

    /** Returns {@code b_k} in the recurrence {@code p_{k+1} = t p_k - b_k p_{k-1}} of the monic polynomials. */
    public double recurrence(int k) {
        double d = dimension;
        return k == 1 ? 1 / d : k * (k + d - 3) / ((2 * k + d - 2) * (2 * k + d - 4));
    }

    /** Returns {@code Q_l}. */
    public Polynomial polynomial(int degree) {
        return monic(degree).times(leadingCoefficient(degree));
    }

    /** Returns {@code Q_l / c_0}. */
    public Polynomial monic(int degree) {
        Polynomial older = Polynomial.of(1);
        Polynomial newer = Polynomial.of(0, 1);
        for (int k = 1; k < degree; k++) {
            Polynomial next = newer.timesT().plus(-recurrence(k), older);
            older = newer;
            newer = next;
        }
        return degree == 0 ? older : newer;
    }

    /** Returns the coefficients of a polynomial in the monic polynomials. */
    public double[] expand(Polynomial polynomial) {
        double[] coefficients = new double[polynomial.degree() + 1];
        Polynomial rest = polynomial;
        for (int k = polynomial.degree(); k >= 0; k--) {
            coefficients[k] = rest.coefficient(k);
            rest = rest.plus(-coefficients[k], monic(k));
        }
        return coefficients;
    }
}
