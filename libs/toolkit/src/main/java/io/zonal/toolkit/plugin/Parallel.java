package io.zonal.toolkit.plugin;

import io.zonal.api.core.Core;
import io.zonal.api.data.Reducer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Runs independent tasks on the core's threads, in this JVM. */
public final class Parallel {
    private Parallel() {}

    /** Returns the result of each task, in order. */
    public static <T> List<T> map(Core core, int count, IntFunction<T> task) {
        List<@Nullable T> results = new ArrayList<>(Collections.nCopies(count, null));
        // Each thread claims tasks until none is left, so that a long task holds up no other.
        AtomicInteger next = new AtomicInteger();
        core.storage()
                .generate(count, position -> position)
                .accumulate(Reducer.summing(0, (none, position, kernels) -> {
                    for (int k = next.getAndIncrement(); k < count; k = next.getAndIncrement()) {
                        results.set(k, task.apply(k));
                    }
                }));
        return results.stream().map(Objects::requireNonNull).toList();
    }
}
