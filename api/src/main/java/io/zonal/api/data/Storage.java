package io.zonal.api.data;

import java.util.List;
import java.util.function.LongFunction;

/** Makes {@link Blocks} that this JVM reads, on the core's threads. */
public interface Storage {
    /** Returns {@code count} blocks that are made from their position each time they are read. */
    <B> Blocks<B> generate(long count, LongFunction<B> block);

    /** Like {@link #generate}, for so many rows in blocks that are full but for the last. */
    Blocks<RawBlock> table(long rows, LongFunction<RawBlock> block);

    /** Like {@link #table}, for independent random rows, which need no shuffle. */
    Blocks<RawBlock> stream(long rows, LongFunction<RawBlock> block);

    /** Returns blocks that are already in memory. */
    default <B> Blocks<B> of(List<B> blocks) {
        List<B> copy = List.copyOf(blocks);
        return generate(copy.size(), position -> copy.get((int) position));
    }
}
