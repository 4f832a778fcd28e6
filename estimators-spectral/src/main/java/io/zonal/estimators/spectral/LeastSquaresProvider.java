package io.zonal.estimators.spectral;

import io.zonal.api.core.Core;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.EstimatorProvider;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.toolkit.AbstractPlugin;
import jakarta.inject.Inject;

/** Provides {@link LeastSquares}. */
public final class LeastSquaresProvider extends AbstractPlugin<Estimator> implements EstimatorProvider {
    private Core core;

    /** Describes the estimator. */
    public LeastSquaresProvider() {
        super("linear", "the slope of least squares");
    }

    /** Receives the core. */
    @Inject
    public void setCore(Core core) {
        this.core = core;
    }

    @Override
    public Traits traits() {
        return Traits.of(Trait.EQUIVARIANT, Trait.AUTO_CANDIDATE).upToRank(1);
    }

    @Override
    public Estimator create(Options options) {
        return new LeastSquares(core);
    }
}
