package io.zonal.links.transformations;

import io.zonal.api.core.Moments;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Transformation;
import io.zonal.api.spi.TransformationProvider;
import io.zonal.api.spi.Transformed;
import io.zonal.toolkit.plugin.AbstractPlugin;
import io.zonal.toolkit.plugin.Rows;
import jakarta.inject.Inject;

/** {@code T = (y - mean) / deviation}, at every degree. */
public final class IdentityTransformation extends AbstractPlugin<Transformation> implements TransformationProvider {
    private Moments moments;

    /** Describes the transformation. */
    public IdentityTransformation() {
        super("identity", "the label itself, centred and scaled");
    }

    /** Receives the core. */
    @Inject
    public void setMoments(Moments moments) {
        this.moments = moments;
    }

    @Override
    public Transformation create(Options options) {
        return (problem, degree) ->
                Transformed.ofUnknownSign(Rows.withStandardLabel("the transformation 'identity'", problem, moments));
    }
}
