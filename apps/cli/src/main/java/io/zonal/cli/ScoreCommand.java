package io.zonal.cli;

import io.zonal.cli.output.Figures;
import io.zonal.cli.output.Hints;
import io.zonal.cli.output.JsonObject;
import io.zonal.cli.output.Measures;
import io.zonal.cli.output.TextTable;
import io.zonal.formats.files.WholeFiles;
import io.zonal.runner.HeldOutScores;
import io.zonal.runner.Model;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "score",
        description = "Measure a saved model on rows that have the target.",
        sortOptions = false,
        sortSynopsis = false,
        abbreviateSynopsis = true)
final class ScoreCommand extends CommonCommand {

    @Parameters(index = "0", paramLabel = "MODEL", description = "A file from 'zonal fit --model'.")
    private Path modelFile;

    @Parameters(
            index = "1",
            paramLabel = "FILE",
            description = "A table with the target, and the columns that the model uses.")
    private Path file;

    @Option(names = "--weights", paramLabel = "COL", description = "The column that says how much each row counts.")
    private @Nullable String weights;

    @Mixin
    private FormatFlags format = new FormatFlags();

    @Override
    public void run() {
        Model model = WholeFiles.naming(modelFile, Model::load);
        HeldOutScores scores = format.open(file)
                .apply(columns -> weights == null ? model.score(columns) : model.score(columns, weights));
        List<String> warnings = scores.notices().stream().map(Hints::of).toList();
        warnings.forEach(this::warn);
        if (json) {
            JsonObject.write(out(), object -> {
                Measures.addTo(object.text("target", model.target()).number("rows", scores.rows()), scores);
                object.texts("warnings", warnings);
            });
        } else {
            out().println(TextTable.printable("On " + Figures.counted(scores.rows(), "row") + ", the model of "
                    + model.target() + " has " + Measures.inWords(scores) + "."));
            model.heldOutQuality()
                    .ifPresent(value -> out().println("On the held-out rows of its fit it had "
                            + (model.classes().isEmpty() ? "R\u00b2 " : "accuracy ") + Figures.fixed(value, 3) + "."));
        }
    }
}
