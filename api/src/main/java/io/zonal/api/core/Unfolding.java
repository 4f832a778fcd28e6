package io.zonal.api.core;

import org.jspecify.annotations.Nullable;

/**
 * A way to read the harmonic moment of degree {@code l = a + b} as a symmetric operator on tensors of order {@code a}.
 *
 * <p>With {@code A_i = T_i Mat_{a,b}(H_l(z_i))} for row {@code i} of {@code m}, the forms are
 *
 * <pre>
 * balanced (a = b)   1/m   sum_i        A_i
 * with diagonal      1/m^2 sum_{i, j}   A_i A_j'
 * diagonal-free      1/m^2 sum_{i != j} A_i A_j'
 * </pre>
 *
 * Except at degree 1, {@code a <= b}. The first form needs one label column {@code T}. The others are summed over all label columns.
 */
public final class Unfolding {
    /** The highest degree. */
    public static final int MAX_DEGREE = 12;

    /** The three forms. */
    public enum Form {
        /** The square unfolding itself. */
        BALANCED,
        /** The unfolding times its transpose. */
        WITH_DIAGONAL,
        /** The same, without the terms that pair a row with itself. */
        DIAGONAL_FREE
    }

    private final Form form;
    private final int left;
    private final int right;
    private final @Nullable Route route;
    private final boolean offDiagonal;

    private Unfolding(Form form, int left, int right) {
        this(form, left, right, null, false);
    }

    private Unfolding(Form form, int left, int right, @Nullable Route route, boolean offDiagonal) {
        if (left < 1
                || right < 0
                || left > Math.max(1, right)
                || left + right > MAX_DEGREE
                || (form == Form.BALANCED && left != right)) {
            throw new IllegalArgumentException("no " + form + " unfolding is " + left + " x " + right);
        }
        this.form = form;
        this.left = left;
        this.right = right;
        this.route = route;
        this.offDiagonal = offDiagonal;
    }

    /** Returns the balanced form of an even degree. */
    public static Unfolding balanced(int degree) {
        return new Unfolding(Form.BALANCED, degree / 2, degree - degree / 2);
    }

    /** Returns the {@code left x right} form that keeps the diagonal. */
    public static Unfolding withDiagonal(int left, int right) {
        return new Unfolding(Form.WITH_DIAGONAL, left, right);
    }

    /** Returns the {@code left x right} form that removes the diagonal. */
    public static Unfolding diagonalFree(int left, int right) {
        return new Unfolding(Form.DIAGONAL_FREE, left, right);
    }

    /** Insists on one route, where the core would choose by cost. */
    public Unfolding via(Route route) {
        if (!allows(route)) {
            throw new IllegalArgumentException(route + " cannot compute the " + this);
        }
        return new Unfolding(form, left, right, route, offDiagonal);
    }

    /**
     * Replaces {@code H_l} by the tensor that is 0 wherever an index repeats. It is computed by the packed route, and
     * its diagonal-free form only for {@code a = 1}.
     */
    public Unfolding offDiagonal() {
        if (!allows(Route.PACKED) || (form == Form.DIAGONAL_FREE && left > 1)) {
            throw new IllegalArgumentException("the off-diagonal tensor has no such " + this);
        }
        return new Unfolding(form, left, right, Route.PACKED, true);
    }

    /** Returns whether the entries with a repeated index are left out. */
    public boolean isOffDiagonal() {
        return offDiagonal;
    }

    /** Returns whether a route may compute this unfolding. */
    public boolean allows(Route candidate) {
        boolean possible = candidate != Route.PAIRS || (form != Form.BALANCED && left == 1 && right > 0);
        return possible && (route == null || route == candidate);
    }

    /** Returns the form. */
    public Form form() {
        return form;
    }

    /** Returns {@code a}, the order of the eigenvectors. */
    public int left() {
        return left;
    }

    /** Returns {@code b}. */
    public int right() {
        return right;
    }

    /** Returns {@code a + b}. */
    public int degree() {
        return left + right;
    }

    @Override
    public String toString() {
        String split = left + " x " + right + " unfolding" + (offDiagonal ? " of the off-diagonal tensor" : "");
        return switch (form) {
            case BALANCED -> "balanced " + split;
            case WITH_DIAGONAL -> split + " with its diagonal";
            case DIAGONAL_FREE -> "diagonal-free " + split;
        };
    }
}
