package io.zonal.spark.frames;

import com.google.common.collect.Iterators;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.Kernels;
import io.zonal.api.data.Reducer;
import java.io.Serializable;
import java.util.OptionalLong;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;

/** Blocks on Spark's executors. */
record RemoteBlocks<B>(JavaRDD<B> blocks, OptionalLong rows, Jobs jobs) implements Blocks<B> {
    @Override
    public <A extends Serializable> A accumulate(Reducer<B, A> reducer) {
        return jobs.accumulate(
                blocks,
                partition -> {
                    Kernels kernels = OnExecutor.core().kernels();
                    A accumulator = reducer.start();
                    partition.forEachRemaining(block -> reducer.add(accumulator, block, kernels));
                    return accumulator;
                },
                reducer::merge);
    }

    @Override
    public <C> Blocks<C> map(Mapping<B, C> mapping) {
        return new RemoteBlocks<>(
                blocks.mapPartitions(partition -> {
                    Kernels kernels = OnExecutor.core().kernels();
                    return Iterators.transform(partition, block -> mapping.apply(block, kernels));
                }),
                OptionalLong.empty(),
                jobs);
    }

    /** A view can be computed again from the raw blocks, so it may be evicted. */
    @Override
    public Blocks<B> cached() {
        return new RemoteBlocks<>(jobs.cache(blocks, StorageLevel.MEMORY_ONLY()), rows, jobs);
    }

    @Override
    public boolean isRemote() {
        return true;
    }
}
