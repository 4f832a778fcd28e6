package io.zonal.links.transformations;

import io.zonal.api.spi.Options;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.api.spi.Transformation;
import io.zonal.api.spi.TransformationProvider;
import io.zonal.api.spi.Transformed;
import io.zonal.toolkit.AbstractPlugin;

/** {@code T = xi_l(y, r)}, which has the most signal at degree {@code l}, scaled and clipped. */
public final class OptimalTransformation extends AbstractPlugin<Transformation> implements TransformationProvider {
    private record Optimal(double clip) implements Transformation {
        @Override
        public Transformed apply(Problem problem, int degree) {
            return LinkLabels.of(problem, LinkLabels.link(problem).harmonic(degree), clip, "degree " + degree);
        }

        @Override
        public Transformed applyHermite(Problem problem, int degree) {
            return LinkLabels.hermite(problem, degree, clip);
        }
    }

    /** Describes the transformation. */
    public OptimalTransformation() {
        super("optimal", "the best function of label and radius for a known link", LinkLabels.CLIP);
    }

    @Override
    public Traits traits() {
        return Traits.of(Trait.NEEDS_LINK);
    }

    @Override
    public Transformation create(Options options) {
        return new Optimal(options.get(LinkLabels.CLIP));
    }
}
