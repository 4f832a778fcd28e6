package io.zonal.api.data;

import io.zonal.api.Vectors;
import java.io.Serializable;
import java.util.Arrays;

/**
 * One parallel pass over blocks. It may run on other machines, so it must capture only serializable values, and it
 * gets the core as an argument.
 *
 * @param <B> the kind of block
 * @param <A> the mutable accumulator
 */
public interface Reducer<B, A extends Serializable> extends Serializable {
    /** Returns an empty accumulator. */
    A start();

    /** Returns an empty accumulator, given one that has been merged into another and may be used again. */
    default A restart(A merged) {
        return start();
    }

    /** Adds one block to an accumulator. */
    void add(A accumulator, B block, Kernels kernels);

    /** Adds the accumulator of later blocks to that of earlier ones. */
    void merge(A earlier, A later);

    /** Adds one block's terms to a vector of sums. */
    @FunctionalInterface
    interface Terms<B> extends Serializable {
        /** Adds the block's terms to {@code sums}. */
        void add(double[] sums, B block, Kernels kernels);
    }

    /** Returns the pass that sums a vector of the given length over all blocks. */
    static <B> Reducer<B, double[]> summing(int length, Terms<B> terms) {
        return new Reducer<>() {
            @Override
            public double[] start() {
                return new double[length];
            }

            @Override
            public double[] restart(double[] merged) {
                Arrays.fill(merged, 0);
                return merged;
            }

            @Override
            public void add(double[] sums, B block, Kernels kernels) {
                terms.add(sums, block, kernels);
            }

            @Override
            public void merge(double[] earlier, double[] later) {
                Vectors.addScaled(earlier, 1, later);
            }
        };
    }
}
