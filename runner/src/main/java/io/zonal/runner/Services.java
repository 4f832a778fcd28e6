package io.zonal.runner;

import io.zonal.api.core.Core;
import io.zonal.runner.plugins.Registry;

/** What all fits of one {@link Zonal} share. */
record Services(Core core, Registry catalogue, Expansions expansions) {
    Services(Core core, Registry catalogue) {
        this(core, catalogue, new Expansions(core, catalogue));
    }
}
