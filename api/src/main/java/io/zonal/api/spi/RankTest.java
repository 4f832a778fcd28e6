package io.zonal.api.spi;

import java.util.OptionalLong;

/** A test of the hypothesis that some number of directions is enough. */
public final class RankTest {
    private final int rank;
    private final double statistic;
    private final OptionalLong freedom;
    private final double pValue;
    private final int permutations;

    /**
     * Records a test.
     *
     * @param freedom the degrees of freedom of the statistic's limiting chi-squared law, if it has one
     * @param permutations how many gave the p-value, or 0 if that law did
     */
    public RankTest(int rank, double statistic, OptionalLong freedom, double pValue, int permutations) {
        this.rank = rank;
        this.statistic = statistic;
        this.freedom = freedom;
        this.pValue = pValue;
        this.permutations = permutations;
    }

    /** Returns the number of directions under the hypothesis. */
    public int rank() {
        return rank;
    }

    /** Returns the statistic. */
    public double statistic() {
        return statistic;
    }

    /** Returns the degrees of freedom of its limiting chi-squared law. */
    public OptionalLong freedom() {
        return freedom;
    }

    /** Returns the p-value; a small one calls for more directions. */
    public double pValue() {
        return pValue;
    }

    /** Returns how many permutations gave the p-value, or 0 if the limiting law did. */
    public int permutations() {
        return permutations;
    }
}
