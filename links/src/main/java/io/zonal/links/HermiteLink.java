package io.zonal.links;

import io.zonal.api.core.Unfolding;
import io.zonal.api.spi.Link;
import io.zonal.api.spi.LinkProvider;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.toolkit.AbstractPlugin;
import io.zonal.toolkit.Hermite;

/** {@code y = He_k(g)}. */
public final class HermiteLink extends AbstractPlugin<Link> implements LinkProvider {
    private static final Option<Integer> K =
            Option.integer("k", "degree of the polynomial", 3, 1, Unfolding.MAX_DEGREE);

    /** Describes the link. */
    public HermiteLink() {
        super("hermite", "y = He_k(g), the Hermite polynomial of unit variance", K, NoisyLink.NOISE);
    }

    @Override
    public Link create(Options options) {
        int k = options.get(K);
        return NoisyLink.of(options, g -> Hermite.value(k, g));
    }
}
