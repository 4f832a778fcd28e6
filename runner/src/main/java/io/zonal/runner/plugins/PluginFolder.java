package io.zonal.runner.plugins;

import com.google.common.base.Joiner;
import io.zonal.api.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.module.Configuration;
import java.lang.module.FindException;
import java.lang.module.ModuleFinder;
import java.lang.module.ResolutionException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** Loads the jars of a folder: as a module layer, or with a class loader if Zonal itself is on the class path. */
final class PluginFolder {
    private PluginFolder() {}

    /** Returns a loader that sees the jars of some folders, and the application. */
    static ClassLoader open(List<Path> folders) {
        List<Path> jars =
                folders.stream().flatMap(folder -> jars(folder).stream()).toList();
        ClassLoader parent = PluginFolder.class.getClassLoader();
        ModuleLayer host = PluginFolder.class.getModule().getLayer();
        return jars.isEmpty() ? parent : host == null ? onClassPath(jars, parent) : inLayer(jars, host, parent);
    }

    private static List<Path> jars(Path folder) {
        if (Files.isRegularFile(folder) && folder.toString().endsWith(".jar")) {
            checkReadable(folder);
            return List.of(folder);
        }
        if (!Files.isDirectory(folder)) {
            throw new BadInputException(
                    "the plugin folder " + folder + (Files.exists(folder) ? " is a file" : " does not exist"));
        }
        try (Stream<Path> files = Files.list(folder)) {
            List<Path> jars = files.filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .toList();
            jars.forEach(PluginFolder::checkReadable);
            return jars;
        } catch (IOException e) {
            throw new BadInputException("cannot list the plugin folder " + folder + ": " + e, e);
        }
    }

    private static void checkReadable(Path jar) {
        try {
            new JarFile(jar.toFile()).close();
        } catch (IOException e) {
            throw new BadInputException(jar + " is not a readable jar: " + e.getMessage(), e);
        }
    }

    private static ClassLoader inLayer(List<Path> jars, ModuleLayer host, ClassLoader parent) {
        try {
            ModuleFinder finder = ModuleFinder.of(jars.toArray(Path[]::new));
            if (finder.findAll().size() < Set.copyOf(jars).size()) {
                throw new FindException("two of them are versions of one module");
            }
            // A copy of a module that the host already has, such as the api, must not shadow it.
            List<String> names = finder.findAll().stream()
                    .map(module -> module.descriptor().name())
                    .filter(name -> host.findModule(name).isEmpty())
                    .toList();
            if (names.isEmpty()) {
                return parent;
            }
            Configuration configuration = host.configuration().resolve(ModuleFinder.of(), finder, names);
            ModuleLayer.Controller controller =
                    ModuleLayer.defineModulesWithOneLoader(configuration, List.of(host), parent);
            for (Module module : controller.layer().modules()) {
                module.getPackages().forEach(name -> controller.addOpens(module, name, Wiring.injectorModule()));
            }
            return controller.layer().findLoader(names.get(0));
        } catch (FindException | ResolutionException | LayerInstantiationException e) {
            throw new BadInputException(
                    "cannot load the plugins " + Joiner.on(", ").join(jars) + ": " + Causes.of(e), e);
        }
    }

    private static ClassLoader onClassPath(List<Path> jars, ClassLoader parent) {
        URL[] urls = new URL[jars.size()];
        for (int i = 0; i < urls.length; i++) {
            try {
                urls[i] = jars.get(i).toUri().toURL();
            } catch (MalformedURLException e) {
                throw new UncheckedIOException(e);
            }
        }
        return new URLClassLoader(urls, parent);
    }
}
