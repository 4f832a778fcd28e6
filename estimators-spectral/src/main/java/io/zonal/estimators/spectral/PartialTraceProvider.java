package io.zonal.estimators.spectral;

import io.zonal.api.core.Core;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.EstimatorProvider;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.toolkit.AbstractPlugin;
import io.zonal.toolkit.HermiteLabels;
import jakarta.inject.Inject;

/** Provides {@link PartialTrace}. */
public final class PartialTraceProvider extends AbstractPlugin<Estimator> implements EstimatorProvider {
    private Core core;

    /** Describes the estimator. */
    public PartialTraceProvider() {
        super("partial-trace", "the Hermite moment tensor, traced down to a vector or a matrix", HermiteLabels.DEGREE);
    }

    /** Receives the core. */
    @Inject
    public void setCore(Core core) {
        this.core = core;
    }

    @Override
    public Traits traits() {
        return Traits.of(Trait.EQUIVARIANT);
    }

    @Override
    public Estimator create(Options options) {
        return new PartialTrace(options.get(HermiteLabels.DEGREE), core);
    }
}
