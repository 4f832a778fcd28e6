package io.zonal.core.simd.samples;

import io.zonal.api.data.Blocks;
import io.zonal.api.data.Kernels;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Reducer;
import io.zonal.api.data.Storage;
import io.zonal.core.simd.kernel.Workspace;
import io.zonal.core.simd.lanes.Backend;
import java.io.Serializable;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.function.Supplier;

/** Blocks that this JVM reads, in parallel. */
public final class LocalStorage implements Storage {
    /** Enough segments to keep many threads busy, and few enough that merging large accumulators stays cheap. */
    private static final int MOST_SEGMENTS = 32;

    private final Backend backend;
    private final Executor helpers;
    private final int threads;

    /** Runs passes on the calling thread and up to {@code threads - 1} helpers. */
    public LocalStorage(Backend backend, Executor helpers, int threads) {
        if (threads < 1) {
            throw new IllegalArgumentException("need at least 1 thread, not " + threads);
        }
        this.backend = backend;
        this.helpers = helpers;
        this.threads = threads;
    }

    /** Returns the number of accumulators that a pass over so many blocks fills. */
    public static int segments(long blocks) {
        return (int) Math.max(1, Math.min(blocks, MOST_SEGMENTS));
    }

    @Override
    public <B> Blocks<B> generate(long count, LongFunction<B> block) {
        return new LocalBlocks<>(count, (position, kernels) -> block.apply(position), false, OptionalLong.empty());
    }

    @Override
    public Blocks<RawBlock> table(long rows, LongFunction<RawBlock> block) {
        return rows(rows, block, false);
    }

    @Override
    public Blocks<RawBlock> stream(long rows, LongFunction<RawBlock> block) {
        return rows(rows, block, true);
    }

    private Blocks<RawBlock> rows(long rows, LongFunction<RawBlock> block, boolean shuffled) {
        return new LocalBlocks<>(
                (rows - 1) / RawBlock.MAX_ROWS + 1,
                (position, kernels) -> block.apply(position),
                shuffled,
                OptionalLong.of(rows));
    }

    private interface Source<B> {
        B read(long position, Kernels kernels);
    }

    private final class LocalBlocks<B> implements Blocks<B> {
        private final long count;
        private final Source<B> source;

        private final boolean shuffled;
        private final OptionalLong rows;

        LocalBlocks(long count, Source<B> source, boolean shuffled, OptionalLong rows) {
            this.count = count;
            this.source = source;
            this.shuffled = shuffled;
            this.rows = rows;
        }

        @Override
        public <A extends Serializable> A accumulate(Reducer<B, A> reducer) {
            int segments = segments(count);
            Supplier<OrderedPass.Worker<A>> newWorker = () -> {
                Workspace space = new Workspace(backend);
                return (segment, spare) -> {
                    A accumulator = spare == null ? reducer.start() : reducer.restart(spare);
                    for (long k = count * segment / segments; k < count * (segment + 1) / segments; k++) {
                        OrderedPass.stopIfInterrupted();
                        reducer.add(accumulator, source.read(k, space), space);
                    }
                    return accumulator;
                };
            };
            return new OrderedPass<>(segments, newWorker, reducer::merge).run(helpers, threads);
        }

        @Override
        public <C> Blocks<C> map(Mapping<B, C> mapping) {
            return new LocalBlocks<>(
                    count,
                    (position, kernels) -> mapping.apply(source.read(position, kernels), kernels),
                    shuffled,
                    OptionalLong.empty());
        }

        @Override
        public Blocks<B> cached() {
            List<B> all = accumulate(Collecting.blocks());
            return new LocalBlocks<>(count, (position, kernels) -> all.get((int) position), shuffled, rows);
        }

        @Override
        public OptionalLong rows() {
            return rows;
        }

        /** Makes a few blocks for each thread at a time, in parallel, so that memory stays bounded. */
        @Override
        public boolean readIfShuffled(Consumer<B> reader) {
            long batch = Math.min(8L * threads, 64);
            for (long start = 0; shuffled && start < count; start += batch) {
                long first = start;
                Source<B> shifted = (position, kernels) -> source.read(first + position, kernels);
                new LocalBlocks<>(Math.min(batch, count - first), shifted, true, OptionalLong.empty())
                        .accumulate(Collecting.blocks())
                        .forEach(reader);
            }
            return shuffled;
        }
    }
}
