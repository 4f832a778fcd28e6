package io.zonal.api.core;

import java.util.concurrent.Executor;

/** The service through which a host finds the core. */
public interface CoreProvider {
    /** Creates a core whose passes use the calling thread and up to {@code threads - 1} tasks on {@code helpers}. */
    Core create(Executor helpers, int threads);
}
