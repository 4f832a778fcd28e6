package io.zonal.model.format;

import io.zonal.api.Matrix;

/**
 * What the curve of one input adds to some sums, beside its straight part. It is linear between knots, and goes on straight
 * past the outer ones.
 *
 * @param knots one row, ascending
 * @param values one row for each sum
 */
record Bend(int input, Matrix knots, Matrix values) {
    /** Checks the shapes. */
    public Bend {
        if (input < 0 || knots.columns() < 2 || knots.columns() != values.columns()) {
            throw new IllegalArgumentException("a curve needs an input, and a value at each of two or more knots");
        }
    }

    /** Returns the first of the two knots between which a value is placed. */
    int segment(double x) {
        int low = 0;
        while (low + 2 < knots.columns() && x > knots.get(0, low + 1)) {
            low++;
        }
        return low;
    }

    /** Returns how far a value lies along a segment, which is from 0 to 1 inside it. */
    double share(double x, int segment) {
        return (x - knots.get(0, segment)) / (knots.get(0, segment + 1) - knots.get(0, segment));
    }

    void addTo(double[] sums, double x) {
        int segment = segment(x);
        double share = share(x, segment);
        for (int a = 0; a < sums.length; a++) {
            sums[a] += (1 - share) * values.get(a, segment) + share * values.get(a, segment + 1);
        }
    }
}
