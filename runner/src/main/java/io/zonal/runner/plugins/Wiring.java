package io.zonal.runner.plugins;

import com.google.common.base.Joiner;
import com.google.inject.ConfigurationException;
import com.google.inject.Injector;
import com.google.inject.ProvisionException;
import com.google.inject.spi.Message;
import io.zonal.api.BadInputException;
import io.zonal.api.core.Core;
import io.zonal.api.core.CoreProvider;
import io.zonal.api.core.Harmonics;
import io.zonal.api.core.LinearAlgebra;
import io.zonal.api.core.Moments;
import io.zonal.api.spi.Catalogue;
import io.zonal.api.spi.Plugin;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.concurrent.Executor;
import java.util.function.Function;

/** The composition root: ServiceLoader finds the core and the plugins, and Guice hands one to the others. */
public final class Wiring {
    private Wiring() {}

    /** Finds the core. */
    public static Core core(Executor helpers, int threads) {
        return Loaders.providers(CoreProvider.class, Wiring.class.getClassLoader()).stream()
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        "zonal-core-simd is on neither the module path nor the class path, or its service file is lost; "
                                + ServiceFiles.REMEDY))
                .create(helpers, threads);
    }

    /** Finds the plugins of the application and of some folders, and injects them. */
    public static Registry catalogue(
            Core core, List<Path> folders, Function<com.google.inject.Module, Injector> injectors) {
        Registry registry = discover(folders);
        Injector injector = injectors.apply(binder -> {
            binder.bind(Core.class).toInstance(core);
            binder.bind(Harmonics.class).toInstance(core.harmonics());
            binder.bind(Moments.class).toInstance(core.moments());
            binder.bind(LinearAlgebra.class).toInstance(core.algebra());
            binder.bind(Catalogue.class).toInstance(registry);
        });
        registry.all().forEach(plugin -> inject(injector, plugin));
        return registry;
    }

    /** Returns the module to which a provider's package must be open. */
    static Module injectorModule() {
        return Injector.class.getModule();
    }

    private static Registry discover(List<Path> folders) {
        try {
            return new Registry(PluginFolder.open(folders));
        } catch (ServiceConfigurationError | LinkageError e) {
            throw new BadInputException(
                    "cannot load a plugin"
                            + (folders.isEmpty()
                                    ? ""
                                    : " in " + Joiner.on(" or ").join(folders)) + ": " + Causes.of(e),
                    e);
        }
    }

    private static void inject(Injector injector, Plugin<?> plugin) {
        try {
            injector.injectMembers(plugin);
        } catch (ConfigurationException e) {
            throw unwired(plugin, e.getErrorMessages().iterator().next(), e);
        } catch (ProvisionException e) {
            throw unwired(plugin, e.getErrorMessages().iterator().next(), e);
        } catch (RuntimeException | LinkageError e) {
            throw unwired(plugin, new Message(Causes.of(e)), e);
        }
    }

    private static BadInputException unwired(Plugin<?> plugin, Message message, Throwable cause) {
        return new BadInputException(
                "cannot inject the plugin " + Causes.origin(plugin.getClass()) + ": " + message.getMessage(), cause);
    }
}
