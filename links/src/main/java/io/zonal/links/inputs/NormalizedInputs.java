package io.zonal.links.inputs;

import io.zonal.api.spi.InputLaw;
import io.zonal.api.spi.InputLawProvider;
import io.zonal.api.spi.Options;
import io.zonal.toolkit.AbstractPlugin;

/** Gaussian inputs whose radius is hidden. */
public final class NormalizedInputs extends AbstractPlugin<InputLaw> implements InputLawProvider {
    /** Describes the law. */
    public NormalizedInputs() {
        super("normalized", "Gaussian, but scaled to length 1 once the label is drawn");
    }

    @Override
    public InputLaw create(Options options) {
        return new Gaussian(true);
    }
}
