package io.zonal.cli;

import io.zonal.cli.output.Figures;
import io.zonal.cli.output.ProgressLine;
import io.zonal.cli.output.TextTable;
import io.zonal.cli.report.SweepPage;
import io.zonal.cli.sweep.Definition;
import io.zonal.cli.sweep.Journal;
import io.zonal.cli.sweep.Race;
import io.zonal.cli.sweep.SweepReport;
import io.zonal.cli.sweep.SweepSettings;
import io.zonal.formats.files.StagedFile;
import io.zonal.runner.Zonal;
import io.zonal.simulation.sweep.Outcome;
import io.zonal.simulation.sweep.ScalingLaw;
import io.zonal.simulation.sweep.Sweep;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "sweep",
        description = "Race estimators over links, dimensions, sample sizes and seeds. Run it again to resume.")
final class SweepCommand extends ZonalCommand {
    @Parameters(
            paramLabel = "FILE",
            arity = "0..1",
            description = "A sweep in JSON, as in examples/sweeps. Flags override it.")
    private @Nullable Path file;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "For runs.csv, summary.json, report.html and the figures. Default: sweep.")
    private Path folder = Path.of("sweep");

    @Option(names = "--quick", description = "Use the file's smaller sizes.")
    private boolean quick;

    @Option(names = "--retry", description = "Run again what gave no result.")
    private boolean retry;

    @Mixin
    private SweepSettings flags = new SweepSettings();

    /** The threads go to separate runs, so that each is timed on one. */
    @Override
    void configure(Zonal.Builder builder) {
        builder.threads(1);
    }

    @Override
    void run(Zonal zonal, PrintWriter out) {
        Definition definition = Definition.of(flags, Optional.ofNullable(file), quick, seed, zonal);
        SweepReport report = new SweepReport(definition.title(), Race.of(race(definition, zonal), zonal));
        new StagedFile(folder.resolve("summary.json")).replaceWith(report::printJson);
        SweepPage.write(report, folder);
        report.warnings().forEach(this::warn);
        if (json) {
            report.printJson(out);
        } else {
            report.printText(out);
            out.println(TextTable.printable("The runs are in " + folder.resolve("runs.csv") + ", and the figures in "
                    + folder.resolve("report.html") + "."));
        }
    }

    private List<ScalingLaw> race(Definition definition, Zonal zonal) {
        int workers = Objects.requireNonNullElse(threads, Runtime.getRuntime().availableProcessors());
        Sweep sweep = new Sweep(definition.experiments());
        try (Journal journal = new Journal(folder);
                ProgressLine progress = progressLine()) {
            List<Outcome> known = journal.outcomes().stream()
                    .filter(outcome -> !retry || outcome.status() == Outcome.Status.OK)
                    .toList();
            AtomicInteger done = new AtomicInteger(known.size());
            List<ScalingLaw> results = sweep.run(known, platform().workers(zonal, workers), (outcome, left) -> {
                journal.add(outcome);
                progress.show(Figures.counted(done.incrementAndGet(), "run") + " done, about "
                        + Figures.roughly(left.dividedBy(workers)) + " left; "
                        + outcome.run().series().estimator() + " at d = "
                        + outcome.run().dimension());
            });
            journal.finish();
            return results;
        }
    }
}
