package io.zonal.core.simd;

import io.zonal.api.core.Core;
import io.zonal.api.core.CoreProvider;
import io.zonal.core.simd.lanes.Backend;
import java.util.concurrent.Executor;

/** Provides the core on the best backend that this JVM supports. */
public final class SimdCoreProvider implements CoreProvider {
    @Override
    public Core create(Executor helpers, int threads) {
        return new SimdCore(Backend.best(), helpers, threads);
    }
}
