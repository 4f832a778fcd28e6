package io.zonal.links;

import io.zonal.api.spi.Link;
import io.zonal.api.spi.LinkProvider;
import io.zonal.api.spi.Options;
import io.zonal.toolkit.AbstractPlugin;

/** {@code y = g^2}. */
public final class PhaseRetrievalLink extends AbstractPlugin<Link> implements LinkProvider {
    /** Describes the link. */
    public PhaseRetrievalLink() {
        super("phase-retrieval", "y = g^2, which hides the sign of the index", NoisyLink.NOISE);
    }

    @Override
    public Link create(Options options) {
        return NoisyLink.of(options, g -> g * g);
    }
}
