package io.zonal.runner.plugins;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;

class DeclarationsTest {
    /** The module path reads the descriptor, and the class path reads META-INF/services. */
    @Test
    void everyProviderIsDeclaredForBothPaths() throws IOException {
        List<Module> providers = ModuleLayer.boot().modules().stream()
                .filter(module -> module.getName().startsWith("io.zonal.")
                        && !module.getDescriptor().provides().isEmpty())
                .toList();
        assertThat(providers)
                .extracting(Module::getName)
                .contains("io.zonal.core.simd", "io.zonal.links", "io.zonal.estimators.auto");
        for (Module module : providers) {
            for (ModuleDescriptor.Provides service : module.getDescriptor().provides()) {
                try (InputStream listed = module.getResourceAsStream("META-INF/services/" + service.service())) {
                    assertThat(new String(listed.readAllBytes(), StandardCharsets.UTF_8).lines())
                            .containsExactlyInAnyOrderElementsOf(service.providers());
                }
            }
        }
    }

    /** Otherwise a fat jar could lose a module's plugins unnoticed. */
    @Test
    void eachServiceFileOfPluginsHasOneProviderThatIsLookedFor() {
        assertThat(ModuleLayer.boot().modules().stream()
                        .filter(module -> module.getName().startsWith("io.zonal."))
                        .flatMap(module -> module.getDescriptor().provides().stream())
                        .filter(service -> service.service().startsWith("io.zonal.api.spi.")))
                .hasSameSizeAs(ServiceFiles.PROVIDERS)
                .allSatisfy(service -> assertThat(service.providers()).containsAnyElementsOf(ServiceFiles.PROVIDERS));
    }
}
