package io.zonal.cli;

import io.zonal.cli.output.PlanReport;
import io.zonal.cli.report.PlanPage;
import io.zonal.formats.files.StagedFile;
import io.zonal.runner.Plan;
import io.zonal.runner.Zonal;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "plan", description = "Say how hard a link is to learn, and which estimator is optimal.")
final class PlanCommand extends ZonalCommand {
    @Option(
            names = "--link",
            required = true,
            paramLabel = "SPEC",
            description = "Such as sign-pattern:k=3; see 'zonal plugins'.")
    private String link;

    @Option(names = "--dim", required = true, paramLabel = "D", description = "The number of predictors.")
    private int dimension;

    @Option(names = "--inputs", paramLabel = "SPEC", description = "The law of the predictors. Default: gaussian.")
    private String inputs = "gaussian";

    @Option(
            names = "--samples",
            paramLabel = "M",
            description = "Evaluate the bounds and the limits at this many rows.")
    private @Nullable Long samples;

    @Option(
            names = "--low-degree",
            paramLabel = "N",
            description =
                    "The degree of the polynomials in that bound. Default: log d, or the highest at which it holds.")
    private @Nullable Integer lowDegree;

    @Option(names = "--report", paramLabel = "OUT.html", description = "Draw the spectrum and the bounds in one page.")
    private @Nullable Path page;

    @Override
    void run(Zonal zonal, PrintWriter out) {
        Plan plan = zonal.plan(link, inputs, dimension, seed);
        PlanReport report = PlanReport.of(
                plan, link, inputs, dimension, Optional.ofNullable(lowDegree), Optional.ofNullable(samples));
        Optional.ofNullable(page).map(StagedFile::new).ifPresent(new PlanPage(report)::writeTo);
        plan.warnings().forEach(this::warn);
        if (json) {
            report.printJson(out);
        } else {
            report.printText(out);
        }
    }
}
