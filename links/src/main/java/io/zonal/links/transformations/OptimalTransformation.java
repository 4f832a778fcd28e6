package io.zonal.links.transformations;

import io.zonal.api.core.LinearAlgebra;
import io.zonal.api.spi.KnownLink;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.api.spi.Transformation;
import io.zonal.api.spi.TransformationProvider;
import io.zonal.api.spi.Transformed;
import io.zonal.toolkit.labels.Channel;
import io.zonal.toolkit.plugin.AbstractPlugin;
import jakarta.inject.Inject;

/** {@code T = xi_l(y, r)}, which has the most signal at degree {@code l}, scaled and clipped. For several Gaussian indices at degree 2, it is a matrix. */
public final class OptimalTransformation extends AbstractPlugin<Transformation> implements TransformationProvider {
    private LinearAlgebra algebra;

    private record Optimal(double clip, LinearAlgebra algebra) implements Transformation {
        @Override
        public Transformed apply(Problem problem, int degree) {
            KnownLink link = LinkLabels.link(problem);
            int rank = link.link().rank();
            boolean matrices = degree == 2
                    && rank > 1
                    && rank <= Channel.HIGHEST_RANK
                    && link.inputs().isGaussian()
                    && link.energies(2).size() == rank
                    && link.hermite(2).energy() > 0;
            return matrices
                    ? LinkLabels.matrices(problem, -clip, algebra)
                    : LinkLabels.of(problem, link.harmonic(degree), clip, "degree " + degree);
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

    /** Receives the solvers. */
    @Inject
    public void setAlgebra(LinearAlgebra algebra) {
        this.algebra = algebra;
    }

    @Override
    public Traits traits() {
        return Traits.of(Trait.NEEDS_LINK);
    }

    @Override
    public Transformation create(Options options) {
        return new Optimal(options.get(LinkLabels.CLIP), algebra);
    }
}
