/** Estimators built on low-degree moments. */
@org.jspecify.annotations.NullMarked
module io.zonal.estimators.spectral {
    requires static org.jspecify;
    requires io.zonal.api;
    requires io.zonal.toolkit;
    requires org.apache.commons.numbers.gamma;

    opens io.zonal.estimators.spectral;
    opens io.zonal.estimators.spectral.inverse;
    opens io.zonal.estimators.spectral.shrinkage;
    opens io.zonal.estimators.spectral.passing;

    provides io.zonal.api.spi.EstimatorProvider with
            io.zonal.estimators.spectral.NetSearch.Provider,
            io.zonal.estimators.spectral.passing.BlindMessagePassing.Provider,
            io.zonal.estimators.spectral.shrinkage.ShrinkageProvider.ForPls,
            io.zonal.estimators.spectral.shrinkage.ShrinkageProvider.ForRidge,
            io.zonal.estimators.spectral.BoostProvider,
            io.zonal.estimators.spectral.GradientIteration.Provider,
            io.zonal.estimators.spectral.LeastSquares.Provider,
            io.zonal.estimators.spectral.passing.MessagePassing.Provider,
            io.zonal.estimators.spectral.SparseLinear.Provider,
            io.zonal.estimators.spectral.Stein.Provider,
            io.zonal.estimators.spectral.PartialTraceProvider,
            io.zonal.estimators.spectral.SpectralProvider,
            io.zonal.estimators.spectral.inverse.Classical.Directional,
            io.zonal.estimators.spectral.inverse.Classical.Phd,
            io.zonal.estimators.spectral.inverse.Classical.ResponseConditional,
            io.zonal.estimators.spectral.inverse.Classical.Save,
            io.zonal.estimators.spectral.inverse.Classical.Sir;
}
