package io.zonal.cli;

import io.zonal.api.BadInputException;
import io.zonal.cli.output.Hints;
import io.zonal.cli.output.PredictionCsv;
import io.zonal.formats.files.StagedFile;
import io.zonal.runner.Model;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The commands that write a line of CSV for each row of a table. */
@Command(sortOptions = false, sortSynopsis = false, abbreviateSynopsis = true)
abstract class RowsCommand extends ModelCommand {
    @Option(names = "--out", paramLabel = "OUT.csv", description = "Write here, and not to standard output.")
    private @Nullable Path destination;

    @Option(
            names = "--keep",
            paramLabel = "COL,...",
            description = "Copy these columns, such as an identifier, to the output.")
    private List<String> kept = new ArrayList<>();

    abstract PredictionCsv rows(List<Model> models);

    @Override
    public final void run() {
        if (json) {
            throw new BadInputException("this command writes CSV, and has no JSON form");
        }
        PredictionCsv rows = rows(models());
        Consumer<Writer> score =
                out -> table().apply(columns -> rows.write(columns, RoleFlags.split(kept, columns.names()), out))
                        .forEach(notice -> warn(Hints.of(notice)));
        if (destination == null) {
            score.accept(out());
        } else {
            StagedFile.apartFrom(destination, inputs()).replaceWith(score::accept);
        }
    }

    @Command(name = "project", description = "Write each row's indices, by a saved model, as CSV.")
    static final class Project extends RowsCommand {
        @Override
        PredictionCsv rows(List<Model> models) {
            // Several targets share their directions.
            Model model = models.get(0);
            if (model.rank() == 0) {
                throw new BadInputException(
                        "the model found no signal, so it has no direction to project on; fit it with --rank 1");
            }
            return PredictionCsv.ofIndices(model);
        }
    }

    @Command(name = "predict", description = "Write each row's prediction, by a saved model, as CSV.")
    static final class Predict extends RowsCommand {
        @Option(
                names = "--interval",
                paramLabel = "LEVEL",
                description =
                        "Add the ends of an interval that holds this share of new rows, such as 0.9; or the plausible classes.")
        private @Nullable Double level;

        @Option(names = "--outside", description = "Add a column that names the predictors outside the training range.")
        private boolean outside;

        @Override
        PredictionCsv rows(List<Model> models) {
            PredictionCsv rows = PredictionCsv.ofPredictions(
                    models, level == null ? OptionalDouble.empty() : OptionalDouble.of(level));
            return outside ? rows.withOutside() : rows;
        }
    }
}
