package io.zonal.links.transformations;

import io.zonal.api.BadInputException;
import io.zonal.api.core.LinearAlgebra;
import io.zonal.api.spi.Coefficient;
import io.zonal.api.spi.KnownLink;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.api.spi.Transformation;
import io.zonal.api.spi.TransformationProvider;
import io.zonal.api.spi.Transformed;
import io.zonal.toolkit.plugin.AbstractPlugin;
import jakarta.inject.Inject;

/**
 * {@code T = 1 - 1 / E[d t^2 | y, r]}, the best at degree 2 when the rows are a small multiple of the dimension. With
 * several indices it is the matrix {@code I - E[z z' | y]^-1}.
 */
public final class ProportionalTransformation extends AbstractPlugin<Transformation> implements TransformationProvider {
    private static final Option<Double> FLOOR = Option.real("floor", "lowest value of T", -20, -1000, -1);

    private LinearAlgebra algebra;

    /** Describes the transformation. */
    public ProportionalTransformation() {
        super("proportional", "the best at degree 2 for a known link, with few rows per column", FLOOR);
    }

    /** Receives the solvers. */
    @Inject
    public void setAlgebra(LinearAlgebra algebra) {
        this.algebra = algebra;
    }

    @Override
    public Traits traits() {
        return Traits.of(Trait.NEEDS_LINK, Trait.SAMPLE_OPTIMAL)
                .harmonicAt(2, 2)
                .upToRank(1);
    }

    @Override
    public Transformation create(Options options) {
        double floor = options.get(FLOOR);
        return (problem, degree) -> {
            KnownLink link = LinkLabels.link(problem);
            if (degree != 2) {
                throw new BadInputException("'proportional' serves only degree 2");
            }
            if (link.link().rank() > 1) {
                return LinkLabels.matrices(problem, floor, algebra);
            }
            Coefficient xi = link.harmonic(2);
            double d = problem.samples().dimension();
            // d t^2 = 1 + slope Q_2(t).
            double slope = Math.sqrt(2 * (d - 1) / (d + 2));
            return Transformed.ofPositiveSign(problem.samples().withLabels(1, (labels, radius, result) -> {
                xi.apply(labels, radius, result);
                result[0] = (1 - 1 / Math.max(1 + slope * result[0], 1 / (1 - floor))) / -floor;
            }));
        };
    }
}
