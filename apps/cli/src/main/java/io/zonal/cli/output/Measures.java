package io.zonal.cli.output;

import static java.util.stream.Collectors.joining;

import io.zonal.runner.HeldOutScores;
import java.util.stream.Stream;

/** The scores of some predictions, as JSON and in words. */
public final class Measures {

    private Measures() {}

    /** Adds those that apply to the target. */
    public static void addTo(JsonObject object, HeldOutScores scores) {
        scores.r2().ifPresent(value -> object.number("r2", value));
        scores.rmse().ifPresent(value -> object.number("rmse", value));
        scores.devianceExplained().ifPresent(value -> object.number("devianceExplained", value));
        scores.accuracy().ifPresent(value -> object.number("accuracy", value));
        scores.logLoss().ifPresent(value -> object.number("logLoss", value));
        scores.auc().ifPresent(value -> object.number("auc", value));
    }

    /** Lists them. */
    public static String inWords(HeldOutScores scores) {
        return Stream.of(
                        scores.r2().stream().mapToObj(value -> "R\u00b2 " + Figures.fixed(value, 3)),
                        scores.rmse().stream().mapToObj(value -> "RMSE " + Figures.rounded(value)),
                        scores.accuracy().stream().mapToObj(value -> "accuracy " + Figures.fixed(value, 3)),
                        scores.logLoss().stream().mapToObj(value -> "log loss " + Figures.fixed(value, 3)),
                        scores.auc().stream().mapToObj(value -> "AUC " + Figures.fixed(value, 3)))
                .flatMap(some -> some)
                .collect(joining(", "));
    }
}
