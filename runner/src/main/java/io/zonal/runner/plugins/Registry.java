package io.zonal.runner.plugins;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.zonal.api.BadInputException;
import io.zonal.api.spi.Catalogue;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.EstimatorProvider;
import io.zonal.api.spi.InputLaw;
import io.zonal.api.spi.InputLawProvider;
import io.zonal.api.spi.Link;
import io.zonal.api.spi.LinkProvider;
import io.zonal.api.spi.Plugin;
import io.zonal.api.spi.Spec;
import io.zonal.api.spi.Transformation;
import io.zonal.api.spi.TransformationProvider;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The plugins that ServiceLoader found. */
public final class Registry implements Catalogue {
    private final Section<Estimator> estimators;
    private final Section<Link> links;
    private final Section<InputLaw> inputLaws;
    private final Section<Transformation> transformations;

    private final Optional<String> warning;

    private record Listed<T>(String kind, List<Plugin<T>> all, Registry registry) implements Section<T> {
        @Override
        public Plugin<T> named(String name) {
            return all.stream()
                    .filter(plugin -> plugin.name().equals(name))
                    .findFirst()
                    .orElseThrow(() -> new BadInputException("there is no " + kind + " '" + name + "'; the " + kind
                            + "s are " + all.stream().map(Plugin::name).collect(joining(", "))
                            + registry.warning.map(text -> "; " + text).orElse("")));
        }
    }

    Registry(ClassLoader loader) {
        estimators = discover("estimator", Loaders.providers(EstimatorProvider.class, loader));
        links = discover("link", Loaders.providers(LinkProvider.class, loader));
        inputLaws = discover("input law", Loaders.providers(InputLawProvider.class, loader));
        transformations = discover("transformation", Loaders.providers(TransformationProvider.class, loader));
        warning = ServiceFiles.check(
                all().map(plugin -> plugin.getClass().getName()).collect(Collectors.toSet()), loader);
    }

    /** Returns what is wrong with the packaging of the plugins, if anything is. */
    public Optional<String> warning() {
        return warning;
    }

    private <T> Section<T> discover(String kind, Iterable<? extends Plugin<T>> providers) {
        Map<String, Plugin<T>> byName = new TreeMap<>();
        for (Plugin<T> plugin : providers) {
            String name = nameOf(plugin);
            Plugin<T> rival = byName.put(name, plugin);
            if (rival != null) {
                throw new BadInputException("two " + kind + "s are named '" + name + "': "
                        + Causes.origin(rival.getClass()) + " and " + Causes.origin(plugin.getClass()));
            }
        }
        return new Listed<>(kind, List.copyOf(byName.values()), this);
    }

    /** Returns a plugin's name, having checked that it can describe itself. */
    private static String nameOf(Plugin<?> plugin) {
        try {
            requireNonNull(plugin.summary(), "its summary is null");
            requireNonNull(plugin.options(), "its options are null");
            requireNonNull(plugin.traits(), "its traits are null");
            if (!Spec.isName(requireNonNull(plugin.name(), "its name is null"))) {
                throw new IllegalArgumentException(
                        "its name '" + plugin.name() + "' must be lower-case letters, digits and hyphens");
            }
            return plugin.name();
        } catch (RuntimeException | LinkageError e) {
            throw new BadInputException(
                    "the plugin " + Causes.origin(plugin.getClass()) + " is broken: " + Causes.of(e), e);
        }
    }

    Stream<Plugin<?>> all() {
        return Stream.<Section<?>>of(estimators, links, inputLaws, transformations)
                .flatMap(section -> section.all().stream());
    }

    @Override
    public Section<Estimator> estimators() {
        return estimators;
    }

    @Override
    public Section<Link> links() {
        return links;
    }

    @Override
    public Section<InputLaw> inputLaws() {
        return inputLaws;
    }

    @Override
    public Section<Transformation> transformations() {
        return transformations;
    }
}
