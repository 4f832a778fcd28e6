package io.zonal.cli.output;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import io.zonal.api.Matrix;
import io.zonal.api.Monotone;
import io.zonal.model.explain.ModelTables;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tables of a model, for a terminal or for paper. */
public record ModelText(ModelTables model, PrintWriter out) {
    /** A table of the link is cut into parts of so many columns. */
    private static final int MOST_ACROSS = 10;

    /** Prints the model of each target. */
    public static void printAll(List<ModelTables> models, PrintWriter out) {
        for (int k = 0; k < models.size(); k++) {
            if (k > 0) {
                out.println();
            }
            new ModelText(models.get(k), out).print();
        }
    }

    private void print() {
        int rank = model.indices().size();
        say("The model of " + model.target()
                + (isSum()
                        ? " is additive."
                        : rank == 0
                                ? " found no signal, so no column has points."
                                : " has " + rank + (rank == 1 ? " index" : " indices") + " and a link."));
        Map<String, Monotone> held = new LinkedHashMap<>();
        model.columns().forEach(column -> column.monotone().ifPresent(way -> held.put(column.name(), way)));
        FitReport.constraints(model.scale() == ModelTables.Scale.LOGIT ? "the " + chance() : "the prediction", held)
                .forEach(this::say);
        if (rank > 0) {
            printPoints();
        }
        out.println();
        printLink();
        model.offsets().stream()
                .filter(offset -> !offset.isExposure())
                .forEach(offset -> say("Add " + offset.name() + " to the score."));
        say(
                switch (model.scale()) {
                    case IDENTITY -> "The prediction is the score.";
                    case LOG ->
                        "The prediction is exp(score)"
                                + model.offsets().stream()
                                        .filter(ModelTables.Offset::isExposure)
                                        .map(offset -> " times " + offset.name())
                                        .collect(joining())
                                + ".";
                    case LOGIT -> "The " + chance() + " is 1 / (1 + exp(-score)).";
                    case SOFTMAX -> "The chance of a class is exp(its score), over the sum of that for all classes.";
                });
    }

    private String chance() {
        return "chance of " + model.target() + " = "
                + (model.classes().isEmpty() ? "1" : model.classes().get(0));
    }

    private boolean isSum() {
        return model.link() instanceof ModelTables.Sum;
    }

    private void say(String line) {
        out.println(TextTable.printable(line));
    }

    private void printPoints() {
        List<ModelTables.Index> indices = model.indices();
        out.println();
        say((isSum() ? "The score" : "An index")
                + " is the base plus the points of each column. Between two values, points lie on a straight line;");
        say("beyond the outer ones they stay level, unless the table gives a slope.");
        if (model.columns().stream().anyMatch(column -> column.name().matches(".* \\((trend|time of year)\\)"))) {
            say("A date's trend is its year with the fraction, and its time of year is the months since New Year.");
        }
        if (model.hasRelativities()) {
            say("A relativity says how the points change the prediction, beside a typical row.");
        }
        out.println();
        List<List<String>> rows = new ArrayList<>();
        rows.add(row(
                "",
                a -> isSum() ? "points" : "index " + (a + 1) + (indices.get(a).isStable() ? "" : "*"),
                "relativity"));
        rows.add(row(
                "base",
                a -> Figures.fixed(indices.get(a).base(), indices.get(a).decimals()),
                Figures.plain(Math.exp(indices.get(0).base()))));
        model.columns().forEach(column -> addColumn(column, rows));
        TextTable.of(rows).print(out);
        IntStream.range(0, indices.size())
                .filter(a -> !indices.get(a).isStable())
                .forEach(a -> say("  * " + (isSum() ? "The sum" : "Index " + (a + 1)) + " is "
                        + FitReport.unstable(indices.get(a).agreement()) + "."));
    }

    private void addColumn(ModelTables.Column column, List<List<String>> rows) {
        IntPredicate isUsed =
                a -> column.entries().stream().anyMatch(entry -> entry.points().get(a) != 0);
        rows.add(row(column.name(), a -> "", ""));
        for (ModelTables.Entry entry : column.entries()) {
            String label = switch (entry.kind()) {
                case VALUE -> entry.label();
                case BEYOND -> entry.label() + " (beyond the data)";
                case LEVEL -> "'" + entry.label() + "'";
                case OTHER -> "any other";
                case GAP -> entry.label().isEmpty() ? "a gap" : "a gap, or " + entry.label();
            };
            double change = 100 * Math.expm1(entry.points().get(0));
            rows.add(row(
                    "  " + label,
                    a -> isUsed.test(a)
                            ? Figures.fixed(
                                    entry.points().get(a),
                                    model.indices().get(a).decimals())
                            : "",
                    (change >= 0.05 ? "+" : "") + Figures.fixed(change, Math.abs(change) < 10 ? 1 : 0) + "%"));
        }
        if (column.slopes().stream().anyMatch(slope -> slope != 0)) {
            rows.add(row(
                    "  slope",
                    a -> column.slopes().get(a) == 0
                            ? ""
                            : Figures.exact(column.slopes().get(a)),
                    ""));
        }
    }

    private List<String> row(String label, IntFunction<String> points, String relativity) {
        return Stream.of(
                        Stream.of(label),
                        IntStream.range(0, model.indices().size()).mapToObj(points),
                        Stream.of(relativity).filter(any -> model.hasRelativities()))
                .flatMap(cells -> cells)
                .toList();
    }

    private String score(int output) {
        return model.scale() == ModelTables.Scale.SOFTMAX
                ? "score of '" + model.classes().get(output) + "'"
                : "score";
    }

    private void printLink() {
        if (model.link() instanceof ModelTables.Affine affine) {
            for (int c = 0; c < affine.weights().rows(); c++) {
                double[] weights = affine.weights().row(c);
                say("The " + score(c) + " is " + Figures.exact(weights[weights.length - 1])
                        + IntStream.range(0, weights.length - 1)
                                .mapToObj(a -> (weights[a] < 0 ? " - " : " + ") + Figures.exact(Math.abs(weights[a]))
                                        + " * index " + (a + 1))
                                .collect(joining())
                        + ".");
            }
        } else if (model.link() instanceof ModelTables.Grid grid) {
            say("The link gives the score. Straight lines join its values, and it stays level beyond the outer ones.");
            if (grid.axes().size() == 1) {
                printCurve(grid, 0);
            } else {
                IntStream.range(0, grid.scores().size()).forEach(c -> printSurface(grid, c));
            }
            out.println();
        } else if (model.link() instanceof ModelTables.Profiles profiles) {
            say("No table can hold a link of " + profiles.each().size()
                    + " indices; an export gives it in full. These are sketches of the score along");
            say("each index, with the others at their bases.");
            IntStream.range(0, profiles.each().size())
                    .forEach(a -> printCurve(profiles.each().get(a), a));
            out.println();
        }
    }

    private void printCurve(ModelTables.Grid grid, int index) {
        List<Matrix> scores = grid.scores();
        printTable(
                "index " + (index + 1),
                grid,
                IntStream.range(0, scores.size())
                        .mapToObj(c -> scores.size() > 1 ? "'" + model.classes().get(c) + "'" : "score")
                        .toList(),
                Matrix.of(
                        scores.get(0).rows(),
                        scores.size(),
                        (k, c) -> scores.get(c).get(k, 0)));
    }

    private void printSurface(ModelTables.Grid grid, int output) {
        out.println();
        say("The " + score(output) + ", with index 1 down the side and index 2 along the top:");
        printTable(
                "",
                grid,
                grid.axes().get(1).stream().map(Figures::exact).toList(),
                grid.scores().get(output));
    }

    private void printTable(String corner, ModelTables.Grid grid, List<String> top, Matrix scores) {
        for (List<Integer> part :
                Lists.partition(IntStream.range(0, top.size()).boxed().toList(), MOST_ACROSS)) {
            TextTable table = new TextTable("r".repeat(part.size() + 1))
                    .row(corner, part.stream().map(top::get));
            IntStream.range(0, scores.rows())
                    .forEach(k -> table.row(
                            Figures.exact(grid.axes().get(0).get(k)),
                            part.stream().map(m -> Figures.fixed(scores.get(k, m), grid.decimals()))));
            out.println();
            table.print(out);
        }
    }
}
