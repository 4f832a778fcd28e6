package io.zonal.core.simd.samples;

import io.zonal.api.data.Reducer;
import java.util.ArrayList;

/** The pass that lists what it picks from each block, in order. */
@FunctionalInterface
@SuppressWarnings("NonApiType") // An accumulator must be Serializable, which List is not.
public interface Collecting<B, T> extends Reducer<B, ArrayList<T>> {
    /** Lists the blocks themselves. */
    static <B> Collecting<B, B> blocks() {
        return (list, block, kernels) -> list.add(block);
    }

    @Override
    default ArrayList<T> start() {
        return new ArrayList<>();
    }

    @Override
    default void merge(ArrayList<T> earlier, ArrayList<T> later) {
        earlier.addAll(later);
    }
}
