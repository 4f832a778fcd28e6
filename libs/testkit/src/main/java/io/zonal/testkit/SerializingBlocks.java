package io.zonal.testkit;

import io.zonal.api.data.Blocks;
import io.zonal.api.data.Reducer;
import java.io.Serializable;

/** Blocks that only ever run copies of the functions they are given, and only merge copies of accumulators. */
record SerializingBlocks<B>(Blocks<B> inner) implements Blocks<B> {
    @Override
    public <A extends Serializable> A accumulate(Reducer<B, A> reducer) {
        return SerializedCopy.of(inner.accumulate(SerializedCopy.of(reducer)));
    }

    @Override
    public <C> Blocks<C> map(Mapping<B, C> mapping) {
        return new SerializingBlocks<>(inner.map(SerializedCopy.of(mapping)));
    }

    @Override
    public Blocks<B> cached() {
        return new SerializingBlocks<>(inner.cached());
    }
}
