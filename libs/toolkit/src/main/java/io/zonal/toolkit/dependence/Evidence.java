package io.zonal.toolkit.dependence;

import org.apache.commons.numbers.gamma.Erfc;

/**
 * The sum of some independent terms, and of their squares.
 *
 * @param areOfGroups whether each comes from a group of rows, and so about normal
 */
public record Evidence(double sum, double squares, int terms, boolean areOfGroups) {

    /** Terms as small as this are rounding. */
    private static final double NOTHING = 1e-12;

    /** Pools the evidence of different rows. */
    public Evidence and(Evidence other) {
        return new Evidence(sum + other.sum, squares + other.squares, terms + other.terms, areOfGroups);
    }

    /**
     * Returns how far the sum is above 0, in standard errors. Dividing by the root of the raw squares keeps a few rows from ever
     * giving much evidence. A few groups may, by Student's law, which Wallace's formula takes to the normal one.
     */
    public double standardErrors() {
        if (!(squares > NOTHING)) {
            return 0;
        }
        double plain = sum / Math.sqrt(squares);
        if (!areOfGroups) {
            return plain;
        }
        double unexplained = Math.max(NOTHING, 1 - plain * plain / terms);
        return Math.signum(sum) * Math.sqrt(-Math.max(0, terms - 1.5) * Math.log(unexplained));
    }

    /** Returns the chance of so much evidence, if the terms have mean 0. */
    public double pValue() {
        return squares > NOTHING ? Erfc.value(standardErrors() / Math.sqrt(2)) / 2 : 1;
    }
}
