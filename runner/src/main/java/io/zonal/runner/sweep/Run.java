package io.zonal.runner.sweep;

import io.zonal.api.BadInputException;
import io.zonal.runner.Fit;
import io.zonal.runner.Simulation;
import io.zonal.runner.Zonal;
import java.io.Serializable;
import java.util.Arrays;
import java.util.concurrent.CancellationException;

/** One fit. Its rows depend on nothing but the link, the input law, the dimension and the seed. */
public record Run(Series series, int dimension, long samples, long seed) implements Serializable {
    /** Returns the number of values in its table. */
    public double cells() {
        return (double) samples * dimension;
    }

    /** Fits. Whatever a plugin throws becomes the outcome. */
    public Outcome on(Zonal zonal) {
        try {
            Simulation rows = zonal.simulate(series.link(), series.inputs(), dimension, samples, seed);
            Fit fit = zonal.fit(rows, series.options(rows.directions().rows()).withSeed(seed));
            double[] cosines = zonal.cosines(rows.directions(), fit.directions());
            double overlap = fit.rank() == rows.directions().rows() ? cosines[cosines.length - 1] : 0;
            return new Outcome(
                    this,
                    Outcome.Status.OK,
                    overlap,
                    fit.rank(),
                    fit.estimatorTime().toNanos() / 1e9,
                    "",
                    Arrays.stream(cosines).boxed().toList(),
                    fit.warnings());
        } catch (CancellationException stop) {
            throw stop;
        } catch (BadInputException refusal) {
            return Outcome.without(this, Outcome.Status.REFUSED, String.valueOf(refusal.getMessage()));
        } catch (RuntimeException | Error fault) {
            return Outcome.without(this, Outcome.Status.FAILED, fault.toString());
        }
    }
}
