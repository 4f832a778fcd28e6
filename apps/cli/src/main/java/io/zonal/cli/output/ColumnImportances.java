package io.zonal.cli.output;

import com.google.common.primitives.Doubles;
import io.zonal.model.explain.Trend;
import io.zonal.runner.Family;
import io.zonal.runner.Fit;
import io.zonal.runner.Importance;
import io.zonal.runner.Interaction;
import io.zonal.tables.ColumnSummary;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Which columns of a fit matter, and which way each pushes. */
public record ColumnImportances(Fit fit) {

    private static final int MOST_NAMED = 6;
    private static final int MOST_OF_SET = 3;

    private static final int MOST_PAIRS = 3;
    private static final double LEAST_SHOWN = 0.001;

    /** Returns the name of a column, or a short one for a set. */
    public String name(Importance importance) {
        List<String> names = importance.columns();
        if (names.size() <= MOST_OF_SET) {
            return String.join(" / ", names);
        }
        boolean isRun = Collections.indexOfSubList(
                        fit.columns().stream().map(ColumnSummary::name).toList(), names)
                >= 0;
        return names.get(0) + (isRun ? " to " : " / ... / ") + names.get(names.size() - 1) + " (set of " + names.size()
                + ")";
    }

    /** Names the mean of a number, or the chance of the class at a position. */
    public static String subject(Fit fit, int output) {
        return fit.classes().isEmpty()
                ? "predicted " + fit.target()
                : "the chance of " + new ColumnImportances(fit).className(output);
    }

    /** Returns a class, with the target's name, since many classes are only codes. */
    public String className(int position) {
        return fit.target() + " = " + fit.classes().get(position);
    }

    /** Says, in whole sentences, which columns matter most and which way they push. */
    public List<String> sentences() {
        if (fit.rank() == 0 || fit.importances().isEmpty()) {
            return List.of();
        }
        List<Importance> selected =
                fit.importances().stream().filter(Importance::isSelected).toList();
        String atRate = "At a false discovery rate of " + Figures.percent(fit.falseDiscoveryRate()) + ", ";
        if (selected.isEmpty()) {
            return List.of(atRate + "no one column clearly adds to what the others say.");
        }
        List<Importance> named = selected.stream().limit(MOST_NAMED).toList();
        List<EffectWording> effects = selected.stream()
                .flatMap(importance -> EffectWording.of(fit, importance).stream())
                .toList();
        List<EffectWording> leading = effects.stream()
                .filter(effect -> named.contains(effect.importance()))
                .toList();
        double largest = effects.stream().mapToDouble(EffectWording::span).max().orElse(0);
        String which =
                selected.size() > named.size() ? selected.size() + " columns matter, most of all " : "what matters is ";
        return Stream.of(
                        Stream.of(atRate + which
                                + Figures.listed(named.stream().map(this::name).toList()) + "."),
                        new Bands(fit).sentence().stream(),
                        trends(leading),
                        leading.stream().flatMap(effect -> effect.ofLevels().stream()),
                        effects.stream()
                                .flatMap(effect -> effect.ofGap(largest).stream())
                                .limit(MOST_PAIRS),
                        pairs().stream())
                .flatMap(sentences -> sentences)
                .toList();
    }

    /** Gives a sentence for each thing that moves, and each way that it does. */
    private static Stream<String> trends(List<EffectWording> effects) {
        Map<String, List<String>> byStart = new LinkedHashMap<>();
        effects.stream()
                .filter(each -> each.effect().trend() != Trend.BY_LEVEL)
                .forEach(each -> byStart.computeIfAbsent(each.subject() + " " + each.verb(), any -> new ArrayList<>())
                        .add(each.object()));
        return byStart.entrySet().stream()
                .map(entry -> Figures.capitalised(entry.getKey()) + " " + Figures.listed(entry.getValue()) + ".");
    }

    private Optional<String> pairs() {
        List<String> pairs = fit.interactions().stream()
                .limit(MOST_PAIRS)
                .map(pair -> name(pair) + " (" + Figures.fixed(100 * pair.share(), 0) + "%)")
                .toList();
        return pairs.isEmpty()
                ? Optional.empty()
                : Optional.of("Columns that interact, with their share of the score's variance: "
                        + String.join(", ", pairs) + ".");
    }

    /** Returns the names of two that interact. */
    public String name(Interaction pair) {
        return name(pair.first()) + " with " + name(pair.second());
    }

    /** Says what an importance is. */
    public String meaning() {
        return "the share of the " + loss() + " that only this column accounts for, on held-out rows";
    }

    /** Says what a set is, if one is among the first so many. */
    public Optional<String> legend(int most) {
        return fit.importances().stream()
                        .limit(most)
                        .anyMatch(importance -> importance.columns().size() > 1)
                ? Optional.of(
                        "Columns that nearly follow from each other cannot be told apart, and are judged as one set.")
                : Optional.empty();
    }

    /** Returns a header, and the rows of the first so many columns or sets. */
    public List<List<String>> rows(int most) {
        return Stream.concat(
                        Stream.of(List.of("column", "importance", "p-value", "selected", "effect")),
                        fit.importances().stream()
                                .limit(most)
                                .map(importance -> List.of(
                                        name(importance),
                                        importance.isSelected() && importance.value() < LEAST_SHOWN
                                                ? "under 0.1%"
                                                : Figures.fixed(100 * importance.value(), 1) + "%",
                                        Figures.pValue(importance.pValue()),
                                        importance.isSelected() ? "yes" : "no",
                                        EffectWording.of(fit, importance)
                                                .filter(any -> importance.isSelected())
                                                .map(EffectWording::briefly)
                                                .orElse(""))))
                .toList();
    }

    /** Returns the importance of each predictor, by its name. */
    Map<String, Importance> byColumn() {
        Map<String, Importance> byColumn = new HashMap<>();
        fit.importances().forEach(importance -> importance.columns().forEach(name -> byColumn.put(name, importance)));
        return byColumn;
    }

    /** Adds the keys of one column. */
    static void describe(JsonObject object, String column, Importance importance) {
        object.number("importance", importance.value())
                .number("standardError", importance.standardError())
                .number("pValue", importance.pValue())
                .flag("selected", importance.isSelected());
        if (importance.columns().size() > 1) {
            object.texts("set", importance.columns());
        }
        importance
                .effect()
                .filter(effect -> effect.column().equals(column) && effect.trend() != Trend.BY_LEVEL)
                .ifPresent(effect -> object.text("trend", effect.trend().name().toLowerCase(Locale.ROOT)));
        importance.effect().filter(effect -> effect.column().equals(column)).ifPresent(effect -> {
            double[] means = effect.means().row(effect.leadingRow());
            object.number("effectSize", Doubles.max(means) - Doubles.min(means));
        });
    }

    /** Names the loss that an importance is a share of. */
    public String loss() {
        boolean isGaussian = fit.family().filter(Family.GAUSSIAN::equals).isPresent();
        return isGaussian ? "variance" : fit.classes().isEmpty() ? "deviance" : "log loss";
    }
}
