package io.zonal.links;

import io.zonal.api.core.LinearAlgebra;
import io.zonal.api.core.Unfolding;
import io.zonal.api.spi.Link;
import io.zonal.api.spi.LinkProvider;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.toolkit.plugin.AbstractPlugin;
import jakarta.inject.Inject;

/** The function with values -1 and 1 whose generative exponent is {@code k}. */
public final class SignPatternLink extends AbstractPlugin<Link> implements LinkProvider {
    private static final Option<Integer> K =
            Option.integer("k", "number of sign changes, and the generative exponent", 3, 1, Unfolding.MAX_DEGREE);

    private LinearAlgebra algebra;

    /** Describes the link. */
    public SignPatternLink() {
        super(
                "sign-pattern",
                "y = -1 or 1, uncorrelated with every polynomial of g below degree k",
                K,
                NoisyLink.NOISE);
    }

    /** Receives the solver for the cuts. */
    @Inject
    public void setAlgebra(LinearAlgebra algebra) {
        this.algebra = algebra;
    }

    @Override
    public Link create(Options options) {
        return NoisyLink.of(options, SignPattern.solve(options.get(K), algebra));
    }
}
