package io.zonal.api.spi;

/** The service that adds an estimator. */
public interface EstimatorProvider extends Plugin<Estimator> {}
