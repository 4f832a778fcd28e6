package io.zonal.estimators.sgd;

import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;

/** The options that all variants share. */
record Settings(int starts, double step) {
    static final Option<Integer> STARTS = Option.integer(
            "starts", "random starts that run together, unless another estimator gives one", 32, 1, 1024);
    static final Option<Double> STEP = Option.real(
            "step", "size of the search steps, as the angle in radians that their noise adds up to", 2, 0.001, 1000);

    static Settings of(Options options) {
        return new Settings(options.get(STARTS), options.get(STEP));
    }
}
