package io.zonal.cli.output;

import com.google.common.primitives.Doubles;
import io.zonal.api.Vectors;
import io.zonal.runner.ColumnEffect;
import io.zonal.runner.Family;
import io.zonal.runner.Fit;
import io.zonal.runner.Importance;
import java.util.ArrayList;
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

    /** Returns the name of a column, or a short one for a set. */
    public static String name(Importance importance) {
        List<String> names = importance.columns();
        return names.size() <= MOST_OF_SET
                ? String.join(" / ", names)
                : importance.effect().map(ColumnEffect::column).orElse(names.get(0)) + " (set of " + names.size() + ")";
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
        Map<String, List<String>> byWording = new LinkedHashMap<>();
        List<String> ofLevels = new ArrayList<>();
        for (Importance importance : named) {
            importance.effect().ifPresent(effect -> {
                String subject = fit.classes().isEmpty()
                        ? "predicted " + fit.target()
                        : "the chance of " + className(effect.leadingRow());
                if (effect.trend() == ColumnEffect.Trend.BY_LEVEL) {
                    ofLevels.add("By " + effect.column() + ", " + subject + " is highest for " + level(effect, 1)
                            + " and lowest for " + level(effect, -1) + ".");
                } else {
                    byWording
                            .computeIfAbsent(
                                    Character.toUpperCase(subject.charAt(0))
                                            + subject.substring(1)
                                            + verb(effect.trend()),
                                    any -> new ArrayList<>())
                            .add(effect.column());
                }
            });
        }
        String which =
                selected.size() > named.size() ? selected.size() + " columns matter, most of all " : "what matters is ";
        return Stream.of(
                        Stream.of(atRate + which
                                + listed(named.stream()
                                        .map(ColumnImportances::name)
                                        .toList()) + "."),
                        byWording.entrySet().stream().map(entry -> entry.getKey() + listed(entry.getValue()) + "."),
                        ofLevels.stream())
                .flatMap(sentences -> sentences)
                .toList();
    }

    private static String verb(ColumnEffect.Trend trend) {
        return switch (trend) {
            case RISES -> " rises with ";
            case FALLS -> " falls with ";
            case TURNS -> " goes up and down along ";
            case INTERACTS, BY_LEVEL -> " goes either way, as other columns decide, with ";
        };
    }

    private static String level(ColumnEffect effect, int sign) {
        double[] means = Vectors.scaled(sign, effect.means().row(effect.leadingRow()));
        return "'" + effect.levels().get(Doubles.indexOf(means, Doubles.max(means))) + "'";
    }

    private static String listed(List<String> names) {
        int last = names.size() - 1;
        return (last > 0 ? String.join(", ", names.subList(0, last)) + " and " : "") + names.get(last);
    }

    /** Says what an importance is. */
    public String meaning() {
        return "the share of " + "the " + loss() + " that only this column accounts for, on held-out rows";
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
                                        Figures.fixed(100 * importance.value(), 1) + "% +- "
                                                + Figures.fixed(100 * importance.standardError(), 1),
                                        Figures.pValue(importance.pValue()),
                                        importance.isSelected() ? "yes" : "no",
                                        importance
                                                .effect()
                                                .filter(any -> importance.isSelected())
                                                .map(this::briefly)
                                                .orElse(""))))
                .toList();
    }

    private String briefly(ColumnEffect effect) {
        return switch (effect.trend()) {
                    case RISES -> "up";
                    case FALLS -> "down";
                    case TURNS -> "up and down";
                    case INTERACTS -> "depends on others";
                    case BY_LEVEL -> level(effect, 1) + " highest";
                }
                + (fit.classes().size() > 2 ? " for " + fit.classes().get(effect.leadingRow()) : "");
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
                .filter(effect -> effect.column().equals(column) && effect.trend() != ColumnEffect.Trend.BY_LEVEL)
                .ifPresent(effect -> object.text("trend", effect.trend().name().toLowerCase(Locale.ROOT)));
    }

    /** Names the loss that an importance is a share of. */
    public String loss() {
        boolean isGaussian = fit.family().filter(Family.GAUSSIAN::equals).isPresent();
        return isGaussian ? "variance" : fit.classes().isEmpty() ? "deviance" : "log loss";
    }
}
