package io.zonal.api.data;

import java.io.Serializable;
import java.util.OptionalLong;
import java.util.function.Consumer;

/**
 * A re-readable sequence of blocks, wherever they are kept. This is all that a new kind of storage has to implement:
 * the core builds {@link Samples} and their views on top of it.
 *
 * @param <B> the kind of block
 */
public interface Blocks<B> {
    /** Turns one block into another. Like a {@link Reducer}, it may run on another machine. */
    @FunctionalInterface
    interface Mapping<B, C> extends Serializable {
        /** Returns the new block, leaving the old one as it is. */
        C apply(B block, Kernels kernels);
    }

    /**
     * Runs a pass, with one accumulator per fixed segment of blocks, merged in order, so that the result does not
     * depend on the number of threads.
     */
    <A extends Serializable> A accumulate(Reducer<B, A> reducer);

    /** Returns a view that maps each block whenever it is read. */
    <C> Blocks<C> map(Mapping<B, C> mapping);

    /** Returns the same blocks, computed once and kept. */
    Blocks<B> cached();

    /** Returns the number of rows, if that is known without a pass. */
    default OptionalLong rows() {
        return OptionalLong.empty();
    }

    /**
     * If the rows are independent draws, which need no shuffle, hands every block in order to a reader on the calling
     * thread and returns true. Otherwise reads nothing and returns false.
     */
    default boolean readIfShuffled(Consumer<B> reader) {
        return false;
    }

    /**
     * Returns whether the blocks lie on other machines. The core then never gathers them all, and takes accumulators to
     * be merged in any order.
     */
    default boolean isRemote() {
        return false;
    }
}
