package io.zonal.runner;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.util.concurrent.UncheckedExecutionException;
import io.zonal.api.core.Core;
import io.zonal.api.spi.Catalogue;
import io.zonal.api.spi.Spec;
import io.zonal.planner.Analysis;

/** Remembers the latest links that were expanded for a fit, as that can take longer than the fit itself. */
final class Expansions {
    private static final int KEPT = 16;

    private final LoadingCache<Key, Analysis> latest;

    private record Key(String link, String inputs, int dimension) {}

    Expansions(Core core, Catalogue catalogue) {
        latest = CacheBuilder.newBuilder()
                .maximumSize(KEPT)
                .softValues()
                .build(CacheLoader.from(key -> new Analysis(
                        catalogue.links().create(Spec.parse(key.link())),
                        catalogue.inputLaws().create(Spec.parse(key.inputs())),
                        key.dimension(),
                        core,
                        0)));
    }

    Analysis of(Spec link, Spec inputs, int dimension) {
        try {
            return latest.getUnchecked(new Key(link.toString(), inputs.toString(), dimension));
        } catch (UncheckedExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
