package io.zonal.cli.output;

import static java.util.stream.Collectors.joining;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.runner.Fit;
import io.zonal.runner.Importance;
import io.zonal.runner.Loadings;
import io.zonal.tables.ColumnSummary;
import io.zonal.tables.ColumnSummary.Effect;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The loadings of a fit, column by column, with a category's levels and a column's gaps under it. */
public record ColumnLoadings(Fit fit) {
    /** Returns the positions of the predictors among the columns. */
    public List<Integer> predictors() {
        return IntStream.range(0, fit.columns().size())
                .filter(j -> fit.columns().get(j).role() == ColumnSummary.Role.PREDICTOR)
                .boxed()
                .toList();
    }

    /** Returns the positions of at most so many predictors, those that add most to the indices, in order. */
    public List<Integer> leading(int most) {
        Matrix sizes = fit.columnLoadings().values();
        return predictors().stream()
                .sorted(Comparator.comparingDouble(j -> -Vectors.norm(sizes.column(j))))
                .limit(most)
                .sorted()
                .toList();
    }

    /** Returns a header, and the rows for at most so many predictors, each with at most so many of its effects. */
    public List<List<String>> rows(int mostPredictors, int mostEffects) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(row("column", a -> "direction " + (a + 1), a -> "per sd"));
        for (int j : leading(mostPredictors)) {
            ColumnSummary column = fit.columns().get(j);
            List<Effect> shown = largest(column.effects(), mostEffects);
            rows.add(row(
                    column.name()
                            + (fit.curvedColumns().contains(column.name()) ? " (curved)" : "")
                            + (shown.size() < column.effects().size()
                                    ? " (" + shown.size() + " of "
                                            + column.effects().size() + " levels)"
                                    : ""),
                    a -> column.isCategorical() ? "" : Figures.loading(column.loadings()[a]),
                    a -> size(a, j)));
            shown.forEach(effect ->
                    rows.add(row("\u00b7 " + effect.label(), a -> Figures.loading(effect.values()[a]), a -> "")));
        }
        return rows;
    }

    /** Lists at most so many columns of an index, the largest first. A category has no sign. */
    String largest(int index, int most) {
        double[] sizes = fit.columnLoadings().values().row(index);
        List<Integer> used = predictors().stream()
                .filter(j -> sizes[j] != 0)
                .sorted(Comparator.comparingDouble(j -> -Math.abs(sizes[j])))
                .toList();
        return used.stream()
                        .limit(most)
                        .map(j -> fit.columns().get(j).name() + " "
                                + (sizes[j] > 0 && !fit.columns().get(j).isCategorical() ? "+" : "")
                                + Figures.fixed(sizes[j], 2))
                        .collect(joining(", "))
                + (used.size() > most ? ", and " + (used.size() - most) + " more" : "");
    }

    /** Keeps the effects that add most to the variance of the indices. */
    private static List<Effect> largest(List<Effect> effects, int most) {
        Set<Effect> kept = effects.stream()
                .sorted(Comparator.comparingDouble(
                        effect -> -Math.sqrt((double) effect.rows()) * Vectors.norm(effect.values())))
                .limit(most)
                .collect(Collectors.toSet());
        return effects.stream().filter(kept::contains).toList();
    }

    private String size(int direction, int column) {
        Loadings sizes = fit.columnLoadings();
        return Figures.fixed(sizes.values().get(direction, column), 2)
                + sizes.lower()
                        .map(lower -> String.format(
                                " [%5s, %5s]",
                                Figures.fixed(lower.get(direction, column), 2),
                                Figures.fixed(sizes.upper().orElseThrow().get(direction, column), 2)))
                        .orElse("");
    }

    private List<String> row(String name, IntFunction<String> raw, IntFunction<String> size) {
        return Stream.concat(
                        Stream.of(name),
                        IntStream.range(0, fit.rank()).boxed().flatMap(a -> Stream.of(raw.apply(a), size.apply(a))))
                .toList();
    }

    /** Says how to read a category, if there is one. */
    public Optional<String> legend() {
        return predictors().stream()
                        .map(fit.columns()::get)
                        .anyMatch(column -> !column.effects().isEmpty())
                ? Optional.of(
                        "A level or a gap adds its figure to the index, beside a typical row. The size of a category has no sign.")
                : Optional.empty();
    }

    /** Adds the key {@code columns}. */
    void addTo(JsonObject json) {
        Map<String, Importance> importances = new ColumnImportances(fit).byColumn();
        json.objects("columns", IntStream.range(0, fit.columns().size()).boxed().toList(), (object, j) -> {
            ColumnSummary column = fit.columns().get(j);
            object.text("name", column.name()).text("role", word(column.role())).number("missing", column.missing());
            if (!column.source().equals(column.name())) {
                object.text("source", column.source());
            }
            column.reason().ifPresent(reason -> object.text("reason", reason));
            if (column.role() == ColumnSummary.Role.PREDICTOR) {
                object.text("type", column.isCategorical() ? "category" : "number")
                        .numbers(
                                "standardisedLoadings",
                                fit.columnLoadings().values().column(j))
                        .objects("effects", column.effects(), ColumnLoadings::describe);
                Optional.ofNullable(importances.get(column.name()))
                        .ifPresent(importance -> ColumnImportances.describe(object, column.name(), importance));
            }
        });
    }

    private static void describe(JsonObject object, Effect effect) {
        object.text("kind", word(effect.kind()));
        if (effect.kind() == Effect.Kind.LEVEL) {
            object.text("level", effect.level());
        }
        object.number("rows", effect.rows()).numbers("values", effect.values());
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
