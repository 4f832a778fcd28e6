/** Harmonic tensor unfolding, degree 3 and up. */
@org.jspecify.annotations.NullMarked
module io.zonal.estimators.unfolding {
    requires static org.jspecify;
    requires io.zonal.api;
    requires io.zonal.toolkit;

    opens io.zonal.estimators.unfolding;

    provides io.zonal.api.spi.EstimatorProvider with
            io.zonal.estimators.unfolding.UnfoldingProvider;
}
