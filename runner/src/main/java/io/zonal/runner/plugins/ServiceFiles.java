package io.zonal.runner.plugins;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Notices a fat jar in which one module's service file overwrote those of the others. */
final class ServiceFiles {
    static final String REMEDY =
            "a fat jar must merge the files in META-INF/services: use ServicesResourceTransformer in Maven's"
                    + " shade plugin, the metaInf-services handler in its assembly plugin, or mergeServiceFiles() in Gradle's Shadow";

    /** One provider from each service file of the built-in plugins. An application may leave out their modules. */
    static final List<String> PROVIDERS = List.of(
            "io.zonal.estimators.auto.AutoProvider",
            "io.zonal.estimators.gradient.FilteredPca$Provider",
            "io.zonal.estimators.sgd.HermiteSgdProvider",
            "io.zonal.estimators.spectral.BoostProvider",
            "io.zonal.estimators.unfolding.UnfoldingProvider",
            "io.zonal.links.SingleIndexLinks$Bump",
            "io.zonal.links.inputs.InputLaws$HeavyTailed",
            "io.zonal.links.transformations.CsqTransformation");

    private ServiceFiles() {}

    /** Returns a warning, if some providers are on the class path and yet were not found. */
    static Optional<String> check(Set<String> found, ClassLoader loader) {
        List<String> lost = PROVIDERS.stream()
                .filter(name -> !found.contains(name) && loader.getResource(name.replace('.', '/') + ".class") != null)
                .map(name -> name.substring(0, name.lastIndexOf('.')))
                .toList();
        return lost.isEmpty() || ServiceFiles.class.getModule().isNamed()
                ? Optional.empty()
                : Optional.of("the plugins of " + String.join(", ", lost)
                        + " were not loaded, as no service file lists them; " + REMEDY);
    }
}
