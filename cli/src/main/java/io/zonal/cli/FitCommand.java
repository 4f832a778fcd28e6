package io.zonal.cli;

import io.zonal.api.data.Table;
import io.zonal.cli.files.TableFiles;
import io.zonal.cli.output.FitReport;
import io.zonal.runner.Fit;
import io.zonal.runner.FitOptions;
import io.zonal.runner.Whitening;
import io.zonal.runner.Zonal;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "fit", description = "Find the directions that a table's target depends on.")
final class FitCommand extends ZonalCommand {
    @Parameters(paramLabel = "FILE", description = "Delimited text, or a 2-D .npy array.")
    private Path file;

    @Option(names = "--target", paramLabel = "COL", description = "The column to explain. Default: the last.")
    private @Nullable String target;

    @Option(
            names = "--estimator",
            paramLabel = "SPEC",
            description = "Such as unfolding:degree=4; see 'zonal plugins'. Default: auto.")
    private @Nullable String estimator;

    @Option(names = "--rank", paramLabel = "R", description = "The number of directions. Default: 1.")
    private int rank = 1;

    @Option(
            names = "--transform",
            paramLabel = "SPEC",
            description = "The function of the target that harmonic estimators use. Default: learned.")
    private @Nullable String transform;

    @Option(
            names = "--whiten",
            paramLabel = "auto|on|off",
            description = "Whether to centre and decorrelate the predictors first. Default: auto.")
    private Whitening whiten = Whitening.AUTO;

    @Override
    void run(Zonal zonal, PrintWriter out) {
        FitOptions options =
                FitOptions.defaults().withRank(rank).withWhitening(whiten).withSeed(seed);
        options = estimator == null ? options : options.withEstimator(estimator);
        options = transform == null ? options : options.withTransformation(transform);
        zonal.check(options);

        long start = System.nanoTime();
        Table table = TableFiles.read(file, Optional.ofNullable(target));
        double reading = secondsSince(start);
        Fit fit = zonal.fit(table, options);
        FitReport report = new FitReport(fit, zonal.backend(), reading, secondsSince(start) - reading);

        fit.warnings().forEach(this::warn);
        if (json) {
            report.printJson(out);
        } else {
            report.printText(out, target == null);
        }
    }
}
