/** Estimators built on the span of the gradients, and refinement. */
@org.jspecify.annotations.NullMarked
module io.zonal.estimators.gradient {
    requires static org.jspecify;
    requires io.zonal.api;
    requires io.zonal.toolkit;

    opens io.zonal.estimators.gradient;

    provides io.zonal.api.spi.EstimatorProvider with
            io.zonal.estimators.gradient.FilteredPca.Provider,
            io.zonal.estimators.gradient.HermitePenalty.Provider,
            io.zonal.estimators.gradient.QueryGradient.Provider,
            io.zonal.estimators.gradient.TwoTimescale.Provider,
            io.zonal.estimators.gradient.GradientProvider.ForMave,
            io.zonal.estimators.gradient.GradientProvider.ForOpg,
            io.zonal.estimators.gradient.GradientProvider.ForRefine,
            io.zonal.estimators.gradient.GradientProvider.ForRfm;
}
