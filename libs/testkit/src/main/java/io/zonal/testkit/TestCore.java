package io.zonal.testkit;

import io.zonal.api.core.AffineMap;
import io.zonal.api.core.Core;
import io.zonal.api.core.CoreProvider;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Samples;
import io.zonal.api.data.Table;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Plugin;
import io.zonal.api.spi.Spec;
import jakarta.inject.Inject;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.ServiceLoader;

/** A real core for tests, without a host around it. */
public final class TestCore {
    private TestCore() {}

    /** Returns a core that runs on the calling thread. */
    public static Core get() {
        return withThreads(1);
    }

    /** Returns a core whose passes start helper threads of their own. */
    public static Core withThreads(int threads) {
        return ServiceLoader.load(CoreProvider.class)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("add zonal-core-simd as a test dependency"))
                .create(task -> new Thread(task).start(), threads);
    }

    /** Calls each public {@code @Inject} setter of a provider with the core or its parts, as a host would. */
    private static <P extends Plugin<?>> P wire(P provider) {
        Core core = get();
        List<Object> parts = List.of(core, core.harmonics(), core.moments(), core.algebra());
        for (Method setter : provider.getClass().getMethods()) {
            if (setter.isAnnotationPresent(Inject.class)) {
                Object[] arguments = Arrays.stream(setter.getParameterTypes())
                        .map(type -> parts.stream()
                                .filter(type::isInstance)
                                .findFirst()
                                .orElseThrow(() -> new IllegalArgumentException("only a host can supply " + type)))
                        .toArray();
                try {
                    setter.invoke(provider, arguments);
                } catch (ReflectiveOperationException e) {
                    throw new IllegalStateException("cannot call " + setter, e);
                }
            }
        }
        return provider;
    }

    /** Hands a provider the core, as a host would, and creates what a spec describes. */
    public static <T> T create(Plugin<T> provider, String spec) {
        return wire(provider).create(Options.of(provider, Spec.parse(spec)));
    }

    /**
     * Returns rows as they are, on storage that serializes every block function and accumulator, as a cluster would.
     */
    public static Samples samples(Core core, double[][] x, double[] y) {
        Blocks<RawBlock> rows = new SerializingBlocks<>(Table.of(x, y).blocks(core.storage()));
        return core.samples(rows, AffineMap.identity(x[0].length));
    }
}
