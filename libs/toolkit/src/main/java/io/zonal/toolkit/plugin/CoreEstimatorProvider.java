package io.zonal.toolkit.plugin;

import io.zonal.api.core.Core;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.EstimatorProvider;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Traits;
import jakarta.inject.Inject;

/** An estimator's provider whose traits are fixed, and that needs nothing but the core. */
public abstract class CoreEstimatorProvider extends AbstractPlugin<Estimator> implements EstimatorProvider {
    private final Traits traits;
    private Core core;

    /** Describes the provider. */
    protected CoreEstimatorProvider(String name, String summary, Traits traits, Option<?>... options) {
        super(name, summary, options);
        this.traits = traits;
    }

    /** Receives the core. */
    @Inject
    public final void setCore(Core core) {
        this.core = core;
    }

    /** Returns the core. */
    protected final Core core() {
        return core;
    }

    @Override
    public final Traits traits() {
        return traits;
    }
}
