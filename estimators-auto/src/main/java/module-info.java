/** The estimators {@code auto} and {@code leap}. */
@org.jspecify.annotations.NullMarked
module io.zonal.estimators.auto {
    requires static org.jspecify;
    requires io.zonal.api;
    requires io.zonal.validation;
    requires io.zonal.planner;
    requires io.zonal.toolkit;

    opens io.zonal.estimators.auto;
    opens io.zonal.estimators.auto.leap;
    opens io.zonal.estimators.auto.sparse;

    provides io.zonal.api.spi.EstimatorProvider with
            io.zonal.estimators.auto.sparse.Sparse.Provider,
            io.zonal.estimators.auto.AutoProvider,
            io.zonal.estimators.auto.leap.LeapProvider;
}
