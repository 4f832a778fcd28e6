package io.zonal.spark.frames;

import com.google.common.base.Suppliers;
import io.zonal.api.core.Core;
import io.zonal.runner.Zonal;
import io.zonal.runner.plugins.Wiring;
import java.util.function.Supplier;

/** What a task finds in the JVM that it runs in. Spark supplies the threads. */
public final class OnExecutor {
    private static final Supplier<Core> CORE = Suppliers.memoize(() -> Wiring.core(Runnable::run, 1));
    private static final Supplier<Zonal> ZONAL =
            Suppliers.memoize(() -> Zonal.builder().threads(1).build());

    private OnExecutor() {}

    static Core core() {
        return CORE.get();
    }

    public static Zonal zonal() {
        return ZONAL.get();
    }
}
