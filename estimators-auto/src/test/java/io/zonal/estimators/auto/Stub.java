package io.zonal.estimators.auto;

import io.zonal.api.spi.Catalogue;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.InputLaw;
import io.zonal.api.spi.Link;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Plugin;
import io.zonal.api.spi.Traits;
import io.zonal.api.spi.Transformation;
import java.util.List;

/** A plugin that {@code auto} knows by its traits alone. */
record Stub(String name, Traits traits, List<Option<?>> options, Estimator estimator) implements Plugin<Estimator> {
    Stub(String name, Traits traits, Estimator estimator) {
        this(name, traits, List.of(), estimator);
    }

    @Override
    public String summary() {
        return name;
    }

    @Override
    public Estimator create(Options chosen) {
        return estimator;
    }

    static Catalogue catalogue(Stub... stubs) {
        return new Catalogue() {
            @Override
            public Section<Estimator> estimators() {
                return new Listed<>("estimator", List.of(stubs));
            }

            @Override
            public Section<Link> links() {
                return new Listed<>("link", List.of());
            }

            @Override
            public Section<InputLaw> inputLaws() {
                return new Listed<>("input law", List.of());
            }

            @Override
            public Section<Transformation> transformations() {
                return new Listed<>("transformation", List.of());
            }
        };
    }

    private record Listed<T>(String kind, List<Plugin<T>> all) implements Catalogue.Section<T> {
        @Override
        public Plugin<T> named(String name) {
            return all.stream()
                    .filter(plugin -> plugin.name().equals(name))
                    .findFirst()
                    .orElseThrow();
        }
    }
}
