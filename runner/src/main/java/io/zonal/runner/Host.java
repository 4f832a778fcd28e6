package io.zonal.runner;

import io.zonal.api.core.Core;
import io.zonal.api.spi.Catalogue;

/** What all fits of one {@link Zonal} share. */
record Host(Core core, Catalogue catalogue, Expansions expansions) {
    Host(Core core, Catalogue catalogue) {
        this(core, catalogue, new Expansions(core, catalogue));
    }
}
