/** Estimators built on the span of the gradients, and refinement. */
@org.jspecify.annotations.NullMarked
module io.zonal.estimators.gradient {
    requires static org.jspecify;
    requires io.zonal.api;
    requires io.zonal.toolkit;
    requires org.apache.commons.numbers.gamma;

    opens io.zonal.estimators.gradient;
    opens io.zonal.estimators.gradient.query;

    provides io.zonal.api.spi.EstimatorProvider with
            io.zonal.estimators.gradient.query.QueryLowRank.Provider,
            io.zonal.estimators.gradient.ActiveSubspace.Provider,
            io.zonal.estimators.gradient.SmoothedGradients.Provider,
            io.zonal.estimators.gradient.ReluEnumeration.Provider,
            io.zonal.estimators.gradient.FilteredPca.Provider,
            io.zonal.estimators.gradient.HermitePenalty.Provider,
            io.zonal.estimators.gradient.query.QueryGradient.Provider,
            io.zonal.estimators.gradient.TwoTimescale.Provider,
            io.zonal.estimators.gradient.GradientProvider.ForMave,
            io.zonal.estimators.gradient.GradientProvider.ForOpg,
            io.zonal.estimators.gradient.GradientProvider.ForRefine,
            io.zonal.estimators.gradient.GradientProvider.ForRfm;
}
