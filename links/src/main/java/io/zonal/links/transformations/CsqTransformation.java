package io.zonal.links.transformations;

import io.zonal.api.spi.Options;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.api.spi.Transformation;
import io.zonal.api.spi.TransformationProvider;
import io.zonal.toolkit.plugin.AbstractPlugin;

/** The label times the best function of the radius: what an algorithm with only correlation queries can use. */
public final class CsqTransformation extends AbstractPlugin<Transformation> implements TransformationProvider {
    /** Describes the transformation. */
    public CsqTransformation() {
        super("csq", "the label times the best function of the radius for a known link");
    }

    @Override
    public Traits traits() {
        return Traits.of(Trait.NEEDS_LINK);
    }

    @Override
    public Transformation create(Options options) {
        return (problem, degree) -> LinkLabels.of(
                problem,
                LinkLabels.link(problem).correlation(degree),
                Double.POSITIVE_INFINITY,
                "degree " + degree + " for correlation queries");
    }
}
