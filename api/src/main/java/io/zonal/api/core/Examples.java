package io.zonal.api.core;

/** The rows that an {@link Ensemble} learns from. Its members may see them differently. It is read by several threads. */
public interface Examples {
    /** Returns the cells. */
    SlotRows cells();

    /** Sets how much a row counts for each member: about 1 on average, and 0 if the member holds it out. */
    void weights(int row, float[] ofMembers);

    /** Sets what the mean of one output should be, for each member. */
    void labels(int row, int output, float[] ofMembers);

    /** Returns what is added to a row's outputs before they give the means. */
    double offset(int row);

    /**
     * Reads what it holds of some rows, and returns any number that depends on that. Memory delivers many rows that are
     * asked for together in about the time of one.
     */
    int bringIntoCache(int[] rows);
}
