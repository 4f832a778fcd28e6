package io.zonal.api.core;

import io.zonal.api.Matrix;
import java.util.List;

/**
 * Networks of one shape that learn side by side from the same minibatches, one in each vector lane, by AdamW. A member's result
 * does not depend on the others, nor on the width of a vector. An instance serves one thread.
 */
public interface Ensemble {
    /** The most members. */
    int MEMBERS = 16;

    /** The rows of a minibatch are a multiple of this. */
    int BATCH = 64;

    /**
     * Where a member begins. An index without points, slopes or weights in the link stays 0.
     *
     * @param slopes their weights, with a row for each column
     * @param bends likewise, with a row for each term of each column; or none, if all are 0
     */
    record Start(Network network, Matrix slopes, Matrix bends) {

        /** Begins without a bend. */
        public Start(Network network, Matrix slopes) {
            this(network, slopes, Matrix.zeros(0, 0));
        }
    }

    /**
     * One step.
     *
     * @param rows the positions of its minibatch
     * @param averaging the share of the way by which the running average of the weights then follows them
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Step(int[] rows, double rate, double averaging) {}

    /** Takes some steps. */
    void train(Examples examples, List<Step> steps);

    /** Returns the members at their running averages. */
    List<Network> members();

    /** Returns, for each of those, its outputs at the rows from {@code from} up to {@code to}, row by row. */
    float[][] outputs(SlotRows rows, int from, int to);
}
