package io.zonal.runner.plugins;

import java.util.HashSet;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.stream.Stream;

/** Where services are looked for. */
final class Loaders {
    private Loaders() {}

    /**
     * Returns the providers that a loader sees, and then any more that the thread's context class loader sees. That one is passed
     * over if it has no Zonal, or another copy.
     */
    static <S> List<S> providers(Class<S> service, ClassLoader own) {
        Set<Class<?>> seen = new HashSet<>();
        return Stream.concat(
                        Stream.of(own),
                        Stream.ofNullable(Thread.currentThread().getContextClassLoader())
                                .filter(context -> sees(context, service)))
                .distinct()
                .flatMap(loader -> ServiceLoader.load(service, loader).stream())
                .filter(provider -> seen.add(provider.type()))
                .map(ServiceLoader.Provider::get)
                .toList();
    }

    private static boolean sees(ClassLoader loader, Class<?> type) {
        try {
            return Class.forName(type.getName(), false, loader) == type;
        } catch (ClassNotFoundException absent) {
            return false;
        }
    }
}
