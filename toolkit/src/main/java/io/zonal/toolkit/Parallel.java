package io.zonal.toolkit;

import io.zonal.api.core.Core;
import io.zonal.api.data.Reducer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Runs independent tasks on the core's threads, in this JVM. */
public final class Parallel {
    private Parallel() {}

    /** Returns the result of each task, in order. */
    public static <T> List<T> map(Core core, int count, IntFunction<T> task) {
        List<@Nullable T> results = new ArrayList<>(Collections.nCopies(count, null));
        core.storage()
                .generate(count, position -> (int) position)
                .accumulate(Reducer.summing(0, (none, k, kernels) -> results.set(k, task.apply(k))));
        return results.stream().map(Objects::requireNonNull).toList();
    }
}
