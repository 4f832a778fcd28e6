package io.zonal.cli;

import io.zonal.cli.output.FitReport;
import io.zonal.cli.output.JsonObject;
import io.zonal.cli.output.ProgressLine;
import io.zonal.cli.output.TextTable;
import io.zonal.cli.report.FitPage;
import io.zonal.formats.files.StagedFile;
import io.zonal.runner.Fit;
import io.zonal.runner.FitOptions;
import io.zonal.runner.Simulation;
import io.zonal.runner.Zonal;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "demo", description = "Simulate a hard problem, solve it blind, and compare with classical methods.")
final class DemoCommand extends ZonalCommand {
    private static final String LINK = "sign-pattern:k=3";
    private static final String INPUTS = "normalized";
    private static final int DIMENSION = 40;
    private static final int ROWS = 6000;

    @Option(
            names = "--report",
            paramLabel = "OUT.html",
            description = "Where the page on the fit goes. Default: zonal-demo.html in the temporary folder.")
    private Path page = Path.of(System.getProperty("java.io.tmpdir"), "zonal-demo.html");

    private record Result(String method, Fit fit, double overlap, double seconds) {}

    @Override
    void run(Zonal zonal, PrintWriter out) {
        StagedFile pageFile = new StagedFile(page);
        Simulation simulation = zonal.simulate(LINK, INPUTS, DIMENSION, ROWS, seed);
        List<Result> results;
        try (ProgressLine progress = progressLine()) {
            FitOptions blind = FitOptions.defaults().withSeed(seed).withProgress(progress::show);
            FitOptions classical = blind.withModel(false);
            results = List.of(
                    race(zonal, simulation, "least squares", classical.withEstimator("linear")),
                    race(zonal, simulation, "sliced inverse regression", classical.withEstimator("sir")),
                    race(zonal, simulation, "principal Hessian directions", classical.withEstimator("phd")),
                    race(zonal, simulation, "Zonal, told nothing about the link", blind));
        }
        Result last = results.get(results.size() - 1);
        FitReport report =
                new FitReport(last.fit(), OptionalDouble.of(last.overlap()), zonal.backend(), 0, last.seconds());
        FitPage.write(List.of(new FitPage(report)), pageFile);
        if (json) {
            JsonObject.write(
                    out,
                    object -> object.text("link", LINK)
                            .text("inputs", INPUTS)
                            .number("dimension", DIMENSION)
                            .number("rows", ROWS)
                            .text("backend", zonal.backend())
                            .text("report", page.toString())
                            .objects(
                                    "results",
                                    results,
                                    (entry, result) -> entry.text("method", result.method())
                                            .text("estimator", result.fit().estimator())
                                            .number("overlap", result.overlap())
                                            .number("seconds", result.seconds())));
        } else {
            print(results, zonal.backend(), out);
        }
    }

    private static Result race(Zonal zonal, Simulation simulation, String method, FitOptions options) {
        long start = System.nanoTime();
        Fit fit = zonal.fit(simulation, options);
        return new Result(method, fit, zonal.overlap(simulation.directions(), fit.directions()), secondsSince(start));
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
                Backend: %s. For pictures of the fit, open %s

                To do the same from a file:

                  zonal simulate --link %s --inputs %s --dim %d --samples %d --seed %d --out demo.csv
                  zonal fit demo.csv --seed %d
                """,
                Math.sqrt(2 / (Math.PI * DIMENSION)),
                backend,
                TextTable.printable(page.toString()),
                LINK,
                INPUTS,
                DIMENSION,
                ROWS,
                seed,
                seed);
    }
}
