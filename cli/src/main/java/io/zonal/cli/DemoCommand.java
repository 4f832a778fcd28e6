package io.zonal.cli;

import io.zonal.cli.output.JsonObject;
import io.zonal.cli.output.TextTable;
import io.zonal.runner.Fit;
import io.zonal.runner.FitOptions;
import io.zonal.runner.Simulation;
import io.zonal.runner.Whitening;
import io.zonal.runner.Zonal;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;

@Command(name = "demo", description = "Simulate a hard problem, solve it blind, and compare with classical methods.")
final class DemoCommand extends ZonalCommand {
    private static final String LINK = "sign-pattern:k=3";
    private static final String INPUTS = "normalized";
    private static final int DIMENSION = 40;
    private static final int ROWS = 6000;

    private record Result(String method, String estimator, double overlap, double seconds) {}

    @Override
    void run(Zonal zonal, PrintWriter out) {
        Simulation simulation = zonal.simulate(LINK, INPUTS, DIMENSION, ROWS, seed);
        FitOptions blind = FitOptions.defaults().withSeed(seed).withModel(false);
        FitOptions classical = blind.withTransformation("identity").withWhitening(Whitening.ON);
        List<Result> results = List.of(
                race(zonal, simulation, "least squares", blind.withEstimator("linear")),
                race(
                        zonal,
                        simulation,
                        "quadratic (as principal Hessian directions)",
                        classical.withEstimator("spectral:degree=2")),
                race(zonal, simulation, "Zonal, told nothing about the link", blind));
        if (json) {
            JsonObject.write(
                    out,
                    object -> object.text("link", LINK)
                            .text("inputs", INPUTS)
                            .number("dimension", DIMENSION)
                            .number("rows", ROWS)
                            .text("backend", zonal.backend())
                            .objects(
                                    "results",
                                    results,
                                    (entry, result) -> entry.text("method", result.method())
                                            .text("estimator", result.estimator())
                                            .number("overlap", result.overlap())
                                            .number("seconds", result.seconds())));
        } else {
            print(results, zonal.backend(), out);
        }
    }

    private static Result race(Zonal zonal, Simulation simulation, String method, FitOptions options) {
        long start = System.nanoTime();
        Fit fit = zonal.fit(simulation, options);
        return new Result(
                method, fit.estimator(), zonal.overlap(simulation.directions(), fit.directions()), secondsSince(start));
    }

    private void print(List<Result> results, String backend, PrintWriter out) {
        out.printf(Locale.ROOT, """
                %d rows of %d predictors. The label is -1 or 1, and depends on one hidden direction, in a way
                that no linear or quadratic function of the predictors can see.

                """, ROWS, DIMENSION);
        TextTable table = new TextTable("lrlr").row("method", "overlap", "", "seconds");
        results.forEach(result -> table.row(
                result.method(),
                String.format(Locale.ROOT, "%.3f", result.overlap()),
                "#".repeat((int) Math.round(20 * result.overlap())),
                String.format(Locale.ROOT, "%.2f", result.seconds())));
        table.print(out);
        out.printf(
                Locale.ROOT,
                """

                Overlap is the cosine with the hidden direction: 1 is exact, and a random guess gets about %.2f.
                Backend: %s. To do the same from a file:

                  zonal simulate --link %s --inputs %s --dim %d --samples %d --seed %d --out demo.csv
                  zonal fit demo.csv --seed %d
                """,
                Math.sqrt(2 / (Math.PI * DIMENSION)),
                backend,
                LINK,
                INPUTS,
                DIMENSION,
                ROWS,
                seed,
                seed);
    }
}
