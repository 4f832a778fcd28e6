package io.zonal.cli;

import io.zonal.api.BadInputException;
import io.zonal.cli.output.CsvSink;
import io.zonal.cli.output.Hints;
import io.zonal.cli.output.PredictionTable;
import io.zonal.formats.files.Parquet;
import io.zonal.formats.files.StagedFile;
import io.zonal.runner.Model;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The commands that write a line of CSV for each row of a table. */
@Command(sortOptions = false, sortSynopsis = false, abbreviateSynopsis = true)
abstract class RowsCommand extends ScoringCommand {
    @Option(
            names = "--out",
            paramLabel = "OUT",
            description = "Write here, and not to standard output. A name that ends in .parquet gives Parquet.")
    private @Nullable Path destination;

    @Option(
            names = "--keep",
            paramLabel = "COL,...",
            description = "Copy these columns, such as an identifier, to the output.")
    private List<String> kept = new ArrayList<>();

    abstract PredictionTable rows();

    @Override
    public final void run() {
        if (json) {
            throw new BadInputException("this command writes CSV, and has no JSON form");
        }
        PredictionTable rows = rows();
        if (destination == null) {
            writeCsv(rows, out());
        } else if (destination.toString().toLowerCase(Locale.ROOT).endsWith(".parquet")) {
            try (StagedFile file = StagedFile.apartFrom(destination, inputs())) {
                file.write(out -> writeParquet(rows, out));
                file.commit();
            }
        } else {
            StagedFile.apartFrom(destination, inputs()).replaceWith(out -> writeCsv(rows, out));
        }
    }

    private void writeCsv(PredictionTable rows, Writer out) {
        table().apply(columns -> {
                    List<String> names = RoleFlags.split(kept, columns.names());
                    CsvSink csv = new CsvSink(out, rows.fields(names), names.size());
                    return Stream.concat(rows.write(columns, names, csv).stream(), csv.alterations().stream());
                })
                .forEach(notice -> warn(Hints.of(notice)));
    }

    private void writeParquet(PredictionTable rows, OutputStream out) {
        table().apply(columns -> {
                    List<String> names = RoleFlags.split(kept, columns.names()).stream()
                            .distinct()
                            .toList();
                    return rows.write(columns, names, Parquet.find().create(out, rows.fields(names)));
                })
                .forEach(notice -> warn(Hints.of(notice)));
    }

    @Command(name = "project", description = "Write each row's indices, by a saved model, as CSV or Parquet.")
    static final class Project extends RowsCommand {
        @Override
        PredictionTable rows() {
            // Several targets share their directions.
            Model model = models().get(0);
            if (model.rank() == 0) {
                throw new BadInputException(
                        "the model found no signal, so it has no direction to project on; fit it with --rank 1");
            }
            return PredictionTable.ofIndices(model);
        }
    }

    @Command(name = "predict", description = "Write each row's prediction, by a saved model, as CSV or Parquet.")
    static final class Predict extends RowsCommand {
        @Option(
                names = "--interval",
                paramLabel = "LEVEL",
                description =
                        "Add the ends of an interval that holds this share of new rows, such as 0.9; or the plausible classes.")
        private @Nullable Double level;

        @Option(
                names = "--outside",
                description =
                        "Add a column that names the predictors whose values, alone or together, are unlike those of the fit.")
        private boolean outside;

        @Option(
                names = "--explain",
                description = "Add the score, and the base and the part of each column that add up to it.")
        private boolean explain;

        @Option(
                names = "--reasons",
                paramLabel = "N",
                description = "Add the N columns that push most, with their values and parts.")
        private @Nullable Integer reasons;

        @Option(
                names = "--positive",
                paramLabel = "CLASS",
                description = "The class that scores, reasons and the threshold are about. Default: the second of two.")
        private @Nullable String positive;

        @Option(
                names = "--threshold",
                paramLabel = "P",
                description = "Predict the positive class whenever its chance is at least P.")
        private @Nullable Double threshold;

        @Override
        PredictionTable rows() {
            PredictionTable rows =
                    PredictionTable.ofPredictions(models(positive), optional(level), optional(threshold));
            rows = explain ? rows.withExplanations() : rows;
            rows = reasons == null ? rows : rows.withReasons(reasons, optional(threshold));
            return outside ? rows.withOutside() : rows;
        }

        private static OptionalDouble optional(@Nullable Double value) {
            return value == null ? OptionalDouble.empty() : OptionalDouble.of(value);
        }
    }
}
