package io.zonal.links;

import io.zonal.api.spi.Link;
import io.zonal.api.spi.LinkProvider;
import io.zonal.api.spi.Options;
import io.zonal.toolkit.AbstractPlugin;

/** {@code y = g}. */
public final class LinearLink extends AbstractPlugin<Link> implements LinkProvider {
    /** Describes the link. */
    public LinearLink() {
        super("linear", "y = g, the index itself", NoisyLink.NOISE);
    }

    @Override
    public Link create(Options options) {
        return NoisyLink.of(options, g -> g);
    }
}
