package io.zonal.python;

import static java.util.stream.Collectors.joining;

import io.zonal.cli.output.FitReport;
import io.zonal.cli.report.FitPage;
import io.zonal.runner.Fit;
import io.zonal.runner.FitOptions;
import io.zonal.runner.Model;
import io.zonal.runner.Zonal;
import io.zonal.tables.Roles;
import io.zonal.tables.TrainingData;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.OptionalDouble;

/**
 * All that Python keeps of a fit. It is text, so that it pickles.
 *
 * @param model the text of the model's file
 * @param json what {@code fit --json} prints
 * @param text the findings, in plain sentences
 * @param html the report
 */
public record Fitted(String model, String json, String text, String html) {
    /** Starts a fit. */
    public static Job<Fitted> start(Zonal zonal, BufferedColumns table, Roles roles, FitOptions options) {
        return new Job<>(() -> {
            long start = System.nanoTime();
            TrainingData data = TrainingData.of(table.columns(), roles);
            long read = System.nanoTime();
            List<Fit> fits = zonal.fitTogether(data, options);
            double fitting = (System.nanoTime() - read) / 1e9;
            return of(
                    fits.stream()
                            .map(fit -> new FitReport(
                                    fit,
                                    OptionalDouble.empty(),
                                    zonal.backend(),
                                    (read - start) / 1e9,
                                    fitting,
                                    ParameterHints::of))
                            .toList(),
                    start);
        });
    }

    private static Fitted of(List<FitReport> reports, long start) {
        String html = FitPage.html(reports.stream().map(FitPage::new).toList());
        StringWriter json = new StringWriter();
        FitReport.printJson(reports, (System.nanoTime() - start) / 1e9, new PrintWriter(json));
        return new Fitted(
                Model.toJson(
                        reports.stream().map(report -> report.fit().model()).toList()),
                json.toString(),
                reports.stream()
                        .map(report -> String.join("\n", report.findings("")))
                        .collect(joining("\n\n")),
                html);
    }
}
