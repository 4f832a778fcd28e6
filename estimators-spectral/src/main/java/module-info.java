/** Estimators built on low-degree moments. */
@org.jspecify.annotations.NullMarked
module io.zonal.estimators.spectral {
    requires static org.jspecify;
    requires io.zonal.api;
    requires io.zonal.toolkit;

    opens io.zonal.estimators.spectral;

    provides io.zonal.api.spi.EstimatorProvider with
            io.zonal.estimators.spectral.BoostProvider,
            io.zonal.estimators.spectral.LeastSquaresProvider,
            io.zonal.estimators.spectral.PartialTraceProvider,
            io.zonal.estimators.spectral.SpectralProvider;
}
