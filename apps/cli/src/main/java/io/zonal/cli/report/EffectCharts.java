package io.zonal.cli.report;

import com.google.common.primitives.Doubles;
import io.zonal.cli.output.ColumnImportances;
import io.zonal.runner.ColumnEffect;
import io.zonal.runner.Fit;
import io.zonal.runner.Importance;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** How each column moves the predictions, in the user's units. */
record EffectCharts(Fit fit, ColumnImportances importances) {

    /** Unless more were selected, so many are drawn. */
    private static final int FEWEST = 12;

    private static final int MOST_CLASSES = 4;

    /** Returns a figure for each of the columns that matter most. Curves share their scale, so that they can be compared. */
    List<Figure> all() {
        List<Importance> shown = IntStream.range(0, fit.importances().size())
                .filter(k -> k < FEWEST || fit.importances().get(k).isSelected())
                .mapToObj(fit.importances()::get)
                .filter(importance -> importance.effect().isPresent())
                .toList();
        Axis scale = Axis.linear(
                fit.classes().size() > 2
                        ? "probability"
                        : shown.isEmpty() || fit.classes().isEmpty()
                                ? fit.target()
                                : "chance of " + importances.className(1),
                shown.stream()
                        .map(importance -> importance.effect().orElseThrow())
                        .flatMapToDouble(effect -> outputs(effect).stream()
                                .flatMapToDouble(c -> IntStream.range(
                                                0, effect.means().columns())
                                        .boxed()
                                        .flatMapToDouble(
                                                k -> DoubleStream.of(end(effect, c, k, -2), end(effect, c, k, 2))))));
        return IntStream.range(0, shown.size())
                .mapToObj(k -> figure(k, shown.get(k), scale))
                .toList();
    }

    private Figure figure(int position, Importance importance, Axis scale) {
        ColumnEffect effect = importance.effect().orElseThrow();
        String title = importances.name(importance) + (importance.isSelected() ? "" : " (not selected)");
        boolean hasLevels = !effect.levels().isEmpty();
        return new Figure(
                "effect-" + (position + 1) + Figure.inName(effect.column()),
                hasLevels ? ofLevels(title, effect, scale, importance) : ofNumber(title, effect, scale, importance),
                List.of(effect.column(), "prediction of", "mean", "lower", "upper"),
                () -> outputs(effect).stream()
                        .flatMap(c -> IntStream.range(0, effect.means().columns())
                                .mapToObj(k -> Figure.row(
                                        List.of(
                                                hasLevels
                                                        ? effect.levels().get(k)
                                                        : Double.toString(effect.values()[k]),
                                                fit.classes().isEmpty() ? fit.target() : importances.className(c)),
                                        end(effect, c, k, 0),
                                        end(effect, c, k, -2),
                                        end(effect, c, k, 2)))));
    }

    /** Of many classes, those that move most are drawn. */
    private List<Integer> outputs(ColumnEffect effect) {
        return fit.classes().size() <= 2 || !effect.levels().isEmpty()
                ? List.of(effect.leadingRow())
                : IntStream.range(0, fit.classes().size())
                        .boxed()
                        .sorted(Comparator.comparingDouble(
                                c -> Doubles.min(effect.means().row(c))
                                        - Doubles.max(effect.means().row(c))))
                        .limit(MOST_CLASSES)
                        .sorted()
                        .toList();
    }

    /** Returns the mean, moved by so many standard errors. */
    private double end(ColumnEffect effect, int output, int point, int errors) {
        double value = effect.means().get(output, point)
                + errors * effect.standardErrors().get(output, point);
        return fit.classes().isEmpty() ? value : Doubles.constrainToRange(value, 0, 1);
    }

    private Chart ofNumber(String title, ColumnEffect effect, Axis scale, Importance importance) {
        double[] values = effect.values();
        Chart chart = Chart.low(title, Axis.linear(effect.column(), Arrays.stream(values)), scale);
        List<Integer> outputs = outputs(effect);
        for (int c : outputs) {
            Style style = outputs.size() > 1 ? Style.series(outputs.indexOf(c)).unmarked() : style(importance);
            estimates(effect, c).along(chart, values, style);
            if (outputs.size() > 1) {
                chart.key(fit.classes().get(c), style);
            }
        }
        return chart;
    }

    private Chart ofLevels(String title, ColumnEffect effect, Axis scale, Importance importance) {
        int c = effect.leadingRow();
        return estimates(effect, c)
                .byLevel(
                        title,
                        fit.classes().size() > 2 ? scale.named("chance of " + importances.className(c)) : scale,
                        effect.levels(),
                        style(importance));
    }

    private Estimates estimates(ColumnEffect effect, int output) {
        return new Estimates(effect.means().columns(), (k, errors) -> end(effect, output, k, errors));
    }

    private static Style style(Importance importance) {
        return importance.isSelected() ? Style.PLAIN : Style.MUTED;
    }
}
