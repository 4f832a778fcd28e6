/** Online stochastic gradient descent, in its variants. */
@org.jspecify.annotations.NullMarked
module io.zonal.estimators.sgd {
    requires static org.jspecify;
    requires io.zonal.api;
    requires io.zonal.toolkit;

    opens io.zonal.estimators.sgd;
    opens io.zonal.estimators.sgd.network;

    provides io.zonal.api.spi.EstimatorProvider with
            io.zonal.estimators.sgd.network.ThreeLayers.Provider,
            io.zonal.estimators.sgd.HermiteSgdProvider,
            io.zonal.estimators.sgd.SgdProvider,
            io.zonal.estimators.sgd.SmoothedSgdProvider,
            io.zonal.estimators.sgd.network.NetworkProvider;
}
