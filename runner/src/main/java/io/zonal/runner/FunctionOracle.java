package io.zonal.runner;

import io.zonal.api.spi.Oracle;
import java.util.function.ToDoubleFunction;

/** A function, with the number of queries that it allows. */
record FunctionOracle(ToDoubleFunction<double[]> function, long budget) implements Oracle {
    @Override
    public double query(double[] x) {
        return function.applyAsDouble(x);
    }
}
