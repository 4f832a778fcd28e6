package io.zonal.api.core;

import io.zonal.api.Matrix;
import java.io.Serializable;
import java.util.Arrays;

/**
 * A basis for smooth functions of a few indices {@code u}: the constant, each index, and for each centre {@code c} with
 * radius {@code R} the bump {@code max(0, 1 - |u - c|^2 / R^2)^3}, in that order.
 */
public final class Bumps implements Serializable {
    private static final long serialVersionUID = 1;

    private final Matrix centres;
    private final double[] radii;

    /** Takes one row of {@code centres} for each radius. */
    public Bumps(Matrix centres, double[] radii) {
        if (centres.rows() != radii.length || !Arrays.stream(radii).allMatch(radius -> radius > 0)) {
            throw new IllegalArgumentException("need one positive radius for each centre");
        }
        this.centres = centres;
        this.radii = radii.clone();
    }

    /** Returns the centres, one per row. */
    public Matrix centres() {
        return centres;
    }

    /** Returns the radius of a bump. */
    public double radius(int bump) {
        return radii[bump];
    }

    /** Returns the number of functions. */
    public int size() {
        return 1 + centres.columns() + radii.length;
    }

    /** Returns the value of each function. */
    public double[] at(double[] indices) {
        double[] values = new double[size()];
        values[0] = 1;
        System.arraycopy(indices, 0, values, 1, indices.length);
        for (int c = 0; c < radii.length; c++) {
            values[1 + indices.length + c] = height(c, indices);
        }
        return values;
    }

    /** Returns the value of one bump, at the indices with which an array begins. */
    public double height(int bump, double[] indices) {
        double squares = 0;
        for (int a = 0; a < centres.columns(); a++) {
            squares += (indices[a] - centres.get(bump, a)) * (indices[a] - centres.get(bump, a));
        }
        double root = Math.max(0, 1 - squares / (radii[bump] * radii[bump]));
        return root * root * root;
    }
}
