package io.zonal.cli;

import com.google.common.base.Splitter;
import com.google.common.primitives.Doubles;
import io.zonal.api.BadInputException;
import io.zonal.cli.output.CostReport;
import io.zonal.cli.output.Figures;
import io.zonal.cli.output.Hints;
import io.zonal.cli.output.JsonObject;
import io.zonal.cli.output.Measures;
import io.zonal.cli.output.TextTable;
import io.zonal.runner.HeldOutScores;
import io.zonal.runner.Model;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "score", description = "Measure a saved model on rows that have the target.")
final class ScoreCommand extends ScoringCommand {

    @Option(names = "--weights", paramLabel = "COL", description = "The column that says how much each row counts.")
    private @Nullable String weights;

    @Option(
            names = "--costs",
            paramLabel = "FP,FN",
            description =
                    "What a false positive and a false negative cost. Gives the best threshold, and a table of others.")
    private @Nullable String costs;

    @Option(
            names = "--positive",
            paramLabel = "CLASS",
            description = "The class that the threshold is for. Default: the second of two.")
    private @Nullable String positive;

    private record Scored(Model model, HeldOutScores scores, Optional<CostReport> costs) {
        List<String> warnings() {
            return scores.notices().stream().map(Hints::of).toList();
        }

        void addTo(JsonObject object) {
            Measures.addTo(object.text("target", model.target()).number("rows", scores.rows()), scores);
            costs.ifPresent(report -> report.addTo(object));
            object.texts("warnings", warnings());
        }

        void print(PrintWriter out) {
            out.println(TextTable.printable("On " + Figures.counted(scores.rows(), "row") + ", the model of "
                    + model.target() + " has " + Measures.inWords(scores) + "."));
            model.heldOutQuality()
                    .ifPresent(value -> out.println("On the held-out rows of its fit it had "
                            + (model.classes().isEmpty() ? "R\u00b2 " : "accuracy ") + Figures.fixed(value, 3) + "."));
            costs.ifPresent(report -> report.print(out));
        }
    }

    @Override
    public void run() {
        List<Model> models = models(positive);
        Optional<double[]> prices = Optional.ofNullable(costs).map(ScoreCommand::prices);
        if (prices.isPresent()) {
            models.forEach(model -> model.checkThreshold(0.5));
        }
        List<Scored> results = table().apply(columns -> models.stream()
                .map(model -> {
                    HeldOutScores scores = weights == null ? model.score(columns) : model.score(columns, weights);
                    return new Scored(
                            model,
                            scores,
                            prices.map(both -> new CostReport(model.target(), scores.costs(both[0], both[1]))));
                })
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

    private static double[] prices(String text) {
        double[] prices = Splitter.on(',')
                .trimResults()
                .splitToStream(text)
                .map(Doubles::tryParse)
                .mapToDouble(price -> price == null ? Double.NaN : price)
                .toArray();
        if (prices.length != 2 || !Arrays.stream(prices).allMatch(price -> price > 0 && Double.isFinite(price))) {
            throw new BadInputException(
                    "--costs takes two numbers above 0, those of a false positive and of a false negative, such as 1,5; not '"
                            + text + "'");
        }
        return prices;
    }
}
