package io.zonal.spark;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterators;
import io.zonal.api.BadInputException;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.Kernels;
import io.zonal.api.data.Reducer;
import java.io.Serializable;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.apache.spark.SparkThrowable;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;

/**
 * Blocks on Spark's executors. A pass fills one accumulator for each partition, and merges them in a tree.
 *
 * @param keeper hears of each RDD that is cached, to release it later
 */
record RemoteBlocks<B>(JavaRDD<B> blocks, OptionalLong rows, Consumer<JavaRDD<?>> keeper) implements Blocks<B> {
    @Override
    public <A extends Serializable> A accumulate(Reducer<B, A> reducer) {
        JavaRDD<A> parts = blocks.mapPartitions(partition -> {
            Kernels kernels = OnExecutor.core().kernels();
            A accumulator = reducer.start();
            partition.forEachRemaining(block -> reducer.add(accumulator, block, kernels));
            return List.of(accumulator).iterator();
        });
        return unwrapping(() -> parts.treeReduce((earlier, later) -> {
            reducer.merge(earlier, later);
            return earlier;
        }));
    }

    /** Runs a job, and throws a user's mistake as it was thrown in the task. */
    static <T> T unwrapping(Callable<T> job) {
        try {
            return job.call();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted");
        } catch (Exception e) {
            for (Throwable cause : Throwables.getCausalChain(e)) {
                Throwables.throwIfInstanceOf(cause, BadInputException.class);
                if (cause instanceof SparkThrowable known
                        && String.valueOf(known.getCondition())
                                .matches(
                                        "(FAILED_READ_FILE|PATH_NOT_FOUND|UNABLE_TO_INFER_SCHEMA|CANNOT_READ_FILE).*")) {
                    throw new BadInputException(
                            cause.getMessage() + " "
                                    + Throwables.getRootCause(cause).getMessage(),
                            e);
                }
            }
            Throwables.throwIfUnchecked(e);
            throw new IllegalStateException(e);
        }
    }

    @Override
    public <C> Blocks<C> map(Mapping<B, C> mapping) {
        return new RemoteBlocks<>(
                blocks.mapPartitions(partition -> {
                    Kernels kernels = OnExecutor.core().kernels();
                    return Iterators.transform(partition, block -> mapping.apply(block, kernels));
                }),
                OptionalLong.empty(),
                keeper);
    }

    /** A view can be computed again from the raw blocks, so it may be evicted. */
    @Override
    public Blocks<B> cached() {
        JavaRDD<B> kept = blocks.map(block -> block).persist(StorageLevel.MEMORY_ONLY());
        keeper.accept(kept);
        return new RemoteBlocks<>(kept, rows, keeper);
    }

    @Override
    public boolean isRemote() {
        return true;
    }
}
