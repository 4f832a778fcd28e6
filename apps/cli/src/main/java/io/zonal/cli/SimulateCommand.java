package io.zonal.cli;

import io.zonal.cli.output.JsonObject;
import io.zonal.cli.output.TextTable;
import io.zonal.formats.files.StagedFile;
import io.zonal.formats.write.TableWriter;
import io.zonal.runner.Simulation;
import io.zonal.runner.Zonal;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "simulate", description = "Write a table drawn from a known model, and its true directions.")
final class SimulateCommand extends ZonalCommand {
    @Option(
            names = "--link",
            required = true,
            paramLabel = "SPEC",
            description = "Such as sign-pattern:k=3; see 'zonal plugins'.")
    private String link;

    @Option(names = "--dim", required = true, paramLabel = "D", description = "The number of predictors.")
    private int dimension;

    @Option(names = "--samples", required = true, paramLabel = "M", description = "The number of rows.")
    private long samples;

    @Option(names = "--inputs", paramLabel = "SPEC", description = "The law of the predictors. Default: gaussian.")
    private String inputs = "gaussian";

    @Option(
            names = "--out",
            required = true,
            paramLabel = "FILE",
            description = "A .csv or .npy file. The directions go to FILE.truth.json.")
    private Path file;

    @Override
    void run(Zonal zonal, PrintWriter out) {
        Simulation simulation = zonal.simulate(link, inputs, dimension, samples, seed);
        Path truth = Path.of(file + ".truth.json");
        // Both files are written before either is moved into place, so that they never describe different draws.
        try (StagedFile rows = new StagedFile(file);
                StagedFile directions = new StagedFile(truth)) {
            new TableWriter(simulation, simulation.rows(), simulation.blocksInOrder()).writeTo(rows);
            directions.writeText(writer -> describe(simulation, writer));
            rows.commit();
            directions.commit();
        }
        if (json) {
            describe(simulation, out);
        } else {
            out.println(TextTable.printable(
                    "Wrote " + samples + " rows to " + file + ", and the true directions to " + truth + "."));
        }
    }

    private void describe(Simulation simulation, Writer writer) {
        JsonObject.write(
                writer,
                object -> object.text("link", link)
                        .text("inputs", inputs)
                        .number("seed", seed)
                        .number("rows", samples)
                        .texts("features", simulation.features())
                        .number("rank", simulation.directions().rows())
                        .rows("directions", simulation.directions()));
    }
}
