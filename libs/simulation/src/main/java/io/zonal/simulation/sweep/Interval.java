package io.zonal.simulation.sweep;

import com.google.common.math.Quantiles;
import java.util.stream.DoubleStream;

/** An estimate, with the ends of a 95% interval. */
public record Interval(double value, double lower, double upper) {
    /** Takes the percentiles of some bootstrap replicates. */
    static Interval of(double value, DoubleStream replicates) {
        double[] all = replicates.filter(Double::isFinite).toArray();
        return all.length == 0
                ? new Interval(value, Double.NaN, Double.NaN)
                : new Interval(
                        value,
                        Quantiles.scale(40).index(1).compute(all),
                        Quantiles.scale(40).index(39).compute(all));
    }
}
