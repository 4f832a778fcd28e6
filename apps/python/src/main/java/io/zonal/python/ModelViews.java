package io.zonal.python;

import io.zonal.cli.output.CostReport;
import io.zonal.cli.output.JsonObject;
import io.zonal.cli.output.ModelTablesJson;
import io.zonal.cli.output.ModelText;
import io.zonal.runner.HeldOutScores;
import io.zonal.runner.Model;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What Python shows of some models, as text. */
public final class ModelViews {
    private ModelViews() {}

    /** Returns what {@code zonal show} prints. */
    public static String text(List<Model> models) {
        StringWriter text = new StringWriter();
        ModelText.printAll(models.stream().map(Model::tables).toList(), new PrintWriter(text));
        return text.toString();
    }

    /** Returns what {@code zonal show --json} prints. */
    public static String json(Model model) {
        StringWriter text = new StringWriter();
        ModelTablesJson.print(List.of(model.tables()), text);
        return text.toString();
    }

    /** Starts to find the costs of thresholds. The result has the keys of {@code zonal score --costs --json}. */
    public static Job<String> costs(
            Model model, BufferedColumns table, @Nullable String weights, double falsePositive, double falseNegative) {
        return new Job<>(() -> {
            HeldOutScores scores =
                    weights == null ? model.score(table.columns()) : model.score(table.columns(), weights);
            StringWriter text = new StringWriter();
            JsonObject.write(text, object -> {
                new CostReport(model.target(), scores.costs(falsePositive, falseNegative)).addTo(object);
                object.texts(
                        "warnings",
                        scores.notices().stream().map(ParameterHints::of).toList());
            });
            return text.toString();
        });
    }
}
