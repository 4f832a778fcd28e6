package io.zonal.estimators.spectral;

import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.toolkit.plugin.CoreEstimatorProvider;

/** Provides {@link Spectral}. */
public final class SpectralProvider extends CoreEstimatorProvider {
    private static final Option<Integer> DEGREE = Option.integer("degree", "degree of the harmonic", 2, 1, 2);

    /** Describes the estimator. */
    public SpectralProvider() {
        super(
                "spectral",
                "the mean of T z, or the leading eigenvectors of the mean of T z z'",
                Traits.of(
                                Trait.EQUIVARIANT,
                                Trait.AUTO_CANDIDATE,
                                Trait.SAMPLE_OPTIMAL,
                                Trait.RUNTIME_OPTIMAL,
                                Trait.TAKES_WEIGHTS)
                        .harmonicAt(1, 2),
                DEGREE);
    }

    @Override
    public Estimator create(Options options) {
        return new Spectral(options.get(DEGREE), core());
    }
}
