package io.zonal.runner.sweep;

import io.zonal.api.BadInputException;
import io.zonal.runner.Fit;
import io.zonal.runner.FitOptions;
import io.zonal.runner.Simulation;
import io.zonal.runner.Zonal;
import io.zonal.simulation.sweep.Experiment;
import io.zonal.simulation.sweep.Outcome;
import io.zonal.simulation.sweep.Run;
import io.zonal.simulation.sweep.Series;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;

/** Turns the runs of a sweep into fits. */
public final class Runs {
    private Runs() {}

    /** Refuses what no run of an experiment could get past, such as an unknown plugin. */
    public static void check(Experiment experiment, Zonal zonal) {
        Series series = experiment.series();
        for (int dimension : experiment.dimensions()) {
            Simulation row = zonal.simulate(series.link(), series.inputs(), dimension, 1, 0);
            zonal.check(options(series, row.directions().rows()));
            Stream.concat(experiment.sizes().stream(), Stream.of(experiment.mostSamples()))
                    .forEach(size -> size.at(dimension));
        }
    }

    /** Fits. Whatever a plugin throws becomes the outcome. */
    public static Outcome carryOut(Run run, Zonal zonal) {
        Series series = run.series();
        try {
            Simulation rows =
                    zonal.simulate(series.link(), series.inputs(), run.dimension(), run.samples(), run.seed());
            Fit fit = zonal.fit(rows, options(series, rows.directions().rows()).withSeed(run.seed()));
            double[] cosines = zonal.cosines(rows.directions(), fit.directions());
            double overlap = fit.rank() == rows.directions().rows() ? cosines[cosines.length - 1] : 0;
            return new Outcome(
                    run,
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
            return Outcome.without(run, Outcome.Status.REFUSED, String.valueOf(refusal.getMessage()));
        } catch (RuntimeException | Error fault) {
            return Outcome.without(run, Outcome.Status.FAILED, fault.toString());
        }
    }

    private static FitOptions options(Series series, int rank) {
        FitOptions options = FitOptions.defaults()
                .withEstimator(series.estimator())
                .withWhitening(series.whiten())
                .withModel(false)
                .withSpectrum(0)
                .withChecks(false);
        options = series.choosesRank() ? options.withChosenRank() : options.withRank(rank);
        options = series.transform().isEmpty() ? options : options.withTransformation(series.transform());
        return series.knownLink() ? options.withLink(series.link()).withInputs(series.inputs()) : options;
    }
}
