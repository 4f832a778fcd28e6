package io.zonal.links.transformations;

import io.zonal.api.BadInputException;
import io.zonal.api.core.Moments;
import io.zonal.api.core.Spread;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Transformation;
import io.zonal.api.spi.TransformationProvider;
import io.zonal.api.spi.Transformed;
import io.zonal.toolkit.AbstractPlugin;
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
        return (problem, degree) -> {
            problem.requireOrderedLabel("the transformation 'identity'");
            Spread spread = moments.ofLabels(problem.samples());
            double mean = spread.mean()[0];
            double deviation = Math.sqrt(spread.covariance().get(0, 0));
            if (!(deviation > 0)) {
                throw new BadInputException("the target has the same value in all rows");
            }
            return Transformed.ofUnknownSign(problem.samples()
                    .withLabels(1, (labels, radius, result) -> result[0] = (labels[0] - mean) / deviation));
        };
    }
}
