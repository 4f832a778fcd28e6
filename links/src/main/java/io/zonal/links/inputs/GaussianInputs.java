package io.zonal.links.inputs;

import io.zonal.api.spi.InputLaw;
import io.zonal.api.spi.InputLawProvider;
import io.zonal.api.spi.Options;
import io.zonal.toolkit.AbstractPlugin;

/** Standard Gaussian inputs. */
public final class GaussianInputs extends AbstractPlugin<InputLaw> implements InputLawProvider {
    /** Describes the law. */
    public GaussianInputs() {
        super("gaussian", "independent standard normal coordinates");
    }

    @Override
    public InputLaw create(Options options) {
        return new Gaussian(false);
    }
}
