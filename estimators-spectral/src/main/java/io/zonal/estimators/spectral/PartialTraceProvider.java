package io.zonal.estimators.spectral;

import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.toolkit.labels.HermiteLabels;
import io.zonal.toolkit.plugin.CoreEstimatorProvider;

/** Provides {@link PartialTrace}. */
public final class PartialTraceProvider extends CoreEstimatorProvider {

    private static final Option<Integer> PHASES = Option.integer(
            "phases", "1 stops at the trace; 2 goes on, by power steps or by leaps to further directions", 2, 1, 2);

    /** Describes the estimator. */
    public PartialTraceProvider() {
        super(
                "partial-trace",
                "the Hermite moment tensor, traced down to a vector or a matrix",
                Traits.of(Trait.EQUIVARIANT, Trait.TAKES_WEIGHTS),
                HermiteLabels.DEGREE,
                PHASES);
    }

    @Override
    public Estimator create(Options options) {
        return new PartialTrace(options.get(HermiteLabels.DEGREE), options.get(PHASES), core());
    }
}
