package io.zonal.core.simd.samples;

import io.zonal.api.data.Blocks;
import io.zonal.api.data.Reducer;
import java.io.Serializable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Blocks that are computed and kept when they are first needed, which for some estimators is never. */
final class KeptBlocks<B> implements Blocks<B> {
    private final Blocks<B> source;
    private @Nullable Blocks<B> kept;

    KeptBlocks(Blocks<B> source) {
        this.source = source;
    }

    @Override
    public synchronized Blocks<B> cached() {
        if (kept == null) {
            kept = source.cached();
        }
        return kept;
    }

    @Override
    public <A extends Serializable> A accumulate(Reducer<B, A> reducer) {
        return cached().accumulate(reducer);
    }

    @Override
    public <C> Blocks<C> map(Mapping<B, C> mapping) {
        return cached().map(mapping);
    }

    @Override
    public boolean readIfShuffled(Consumer<B> reader) {
        return cached().readIfShuffled(reader);
    }

    @Override
    public boolean isRemote() {
        return source.isRemote();
    }
}
