package io.zonal.cli;

import io.zonal.cli.output.Figures;
import io.zonal.cli.output.Hints;
import io.zonal.cli.output.JsonObject;
import io.zonal.cli.output.Measures;
import io.zonal.cli.output.TextTable;
import io.zonal.runner.HeldOutScores;
import io.zonal.runner.Model;
import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "score", description = "Measure a saved model on rows that have the target.")
final class ScoreCommand extends ModelCommand {

    @Option(names = "--weights", paramLabel = "COL", description = "The column that says how much each row counts.")
    private @Nullable String weights;

    private record Scored(Model model, HeldOutScores scores) {
        List<String> warnings() {
            return scores.notices().stream().map(Hints::of).toList();
        }

        void addTo(JsonObject object) {
            Measures.addTo(object.text("target", model.target()).number("rows", scores.rows()), scores);
            object.texts("warnings", warnings());
        }

        void print(PrintWriter out) {
            out.println(TextTable.printable("On " + Figures.counted(scores.rows(), "row") + ", the model of "
                    + model.target() + " has " + Measures.inWords(scores) + "."));
            model.heldOutQuality()
                    .ifPresent(value -> out.println("On the held-out rows of its fit it had "
                            + (model.classes().isEmpty() ? "R\u00b2 " : "accuracy ") + Figures.fixed(value, 3) + "."));
        }
    }

    @Override
    public void run() {
        List<Model> models = models();
        List<Scored> results = table().apply(columns -> models.stream()
                .map(model -> new Scored(model, weights == null ? model.score(columns) : model.score(columns, weights)))
                .toList());
        results.stream()
                .flatMap(result -> result.warnings().stream())
                .distinct()
                .forEach(this::warn);
        if (!json) {
            results.forEach(result -> result.print(out()));
        } else if (results.size() == 1) {
            JsonObject.write(out(), results.get(0)::addTo);
        } else {
            JsonObject.write(out(), object -> object.objects("targets", results, (each, result) -> result.addTo(each)));
        }
    }
}
