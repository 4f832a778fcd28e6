package io.zonal.cli.output;

import com.google.common.primitives.Doubles;
import io.zonal.runner.ColumnEffect;
import io.zonal.runner.Fit;
import io.zonal.runner.Importance;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** How a column moves the prediction, and by how much, in words. */
record EffectWording(Fit fit, Importance importance, ColumnEffect effect) {
    /** A gap is mentioned if it moves the prediction by this share of what the strongest column's values do. */
    private static final double NOTABLE_GAP = 0.1;

    static Optional<EffectWording> of(Fit fit, Importance importance) {
        return importance.effect().map(effect -> new EffectWording(fit, importance, effect));
    }

    /** Names what moves. */
    String subject() {
        return ColumnImportances.subject(fit, effect.leadingRow());
    }

    String verb() {
        String mostly = effect.isSteady() ? "" : "mostly ";
        return switch (effect.trend()) {
            case RISES -> mostly + "rises with";
            case FALLS -> mostly + "falls with";
            case TURNS -> "goes up and down along";
            case INTERACTS, BY_LEVEL -> "goes either way, as other columns decide, with";
        };
    }

    /** Names a number, with the size of its effect. */
    String object() {
        int others = importance.columns().size() - 1;
        String set = others == 0
                ? ""
                : " and " + (others == 1 ? "the column that moves" : "the " + others + " columns that move")
                        + " with it";
        return effect.column()
                + set
                + switch (effect.trend()) {
                    case RISES, FALLS -> " (" + Figures.signed(net()) + ")";
                    case TURNS -> " (by " + Figures.plain(span()) + ")";
                    case INTERACTS, BY_LEVEL -> "";
                };
    }

    /** Compares the common levels, if there are two. */
    Optional<String> ofLevels() {
        if (!effect.levels().isEmpty() && !effect.isSteady()) {
            return Optional.of(
                    "By " + effect.column() + ", " + subject() + " goes either way, as other columns decide.");
        }
        return levels().map(ends -> "By " + effect.column() + ", " + subject() + " is highest for " + level(ends[1])
                + " and lowest for " + level(ends[0])
                + (effect.commonLevels().size() < effect.levels().size() ? " of the common levels" : "") + " ("
                + distance(ends) + " apart).");
    }

    /** Says what a gap does, unless that is little beside some size. */
    Optional<String> ofGap(double size) {
        return effect.gap()
                .filter(gap ->
                        Math.abs(gap.with() - gap.without()) >= NOTABLE_GAP * size && gap.with() != gap.without())
                .map(gap -> "A gap in " + effect.column() + " takes " + subject() + " from "
                        + Figures.plain(gap.without()) + " to " + Figures.plain(gap.with()) + ".");
    }

    /** Says it for a cell of a table. */
    String briefly() {
        String mostly = effect.isSteady() ? "" : "mostly ";
        double[] values = effect.values();
        String ofValues = switch (effect.trend()) {
            case RISES, FALLS ->
                mostly + (net() > 0 ? "up " : "down ") + Figures.plain(Math.abs(net())) + " from "
                        + Figures.plain(values[0]) + " to " + Figures.plain(values[values.length - 1]);
            case TURNS -> "up and down by " + Figures.plain(span());
            case INTERACTS -> "depends on others";
            case BY_LEVEL ->
                !effect.isSteady()
                        ? "depends on others"
                        : levels().map(ends -> level(ends[1]) + " " + distance(ends) + " above " + level(ends[0]))
                                .orElse("by level");
        };
        return ofValues + (fit.classes().size() > 2 ? " for " + fit.classes().get(effect.leadingRow()) : "");
    }

    double span() {
        return Doubles.max(means()) - Doubles.min(means());
    }

    private double[] means() {
        return effect.means().row(effect.leadingRow());
    }

    private double net() {
        return means()[means().length - 1] - means()[0];
    }

    /** Returns the positions of the lowest and the highest of the common levels. */
    private Optional<int[]> levels() {
        double[] means = means();
        List<Integer> order = effect.commonLevels().stream()
                .sorted(Comparator.comparingDouble(k -> means[k]))
                .toList();
        return order.size() < 2 ? Optional.empty() : Optional.of(new int[] {order.get(0), order.get(order.size() - 1)});
    }

    private String level(int position) {
        return "'" + effect.levels().get(position) + "'";
    }

    private String distance(int[] ends) {
        return Figures.plain(means()[ends[1]] - means()[ends[0]]);
    }
}
