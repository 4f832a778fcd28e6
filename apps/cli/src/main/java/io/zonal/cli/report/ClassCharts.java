package io.zonal.cli.report;

import com.google.common.primitives.Doubles;
import io.zonal.cli.output.ColumnImportances;
import io.zonal.runner.ColumnEffect;
import io.zonal.runner.Fit;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** For each of several classes, the columns that move its chance most. */
record ClassCharts(Fit fit, ColumnImportances importances) {
    private static final int MOST_CLASSES = 30;
    private static final int MOST_COLUMNS = 6;

    /** The mean chance at a level is not known more finely than this. */
    private static final double LEAST_CHANCE = 0.005;

    List<Figure> all() {
        return IntStream.range(0, Math.min(MOST_CLASSES, fit.classes().size()))
                .mapToObj(this::figure)
                .toList();
    }

    private Figure figure(int position) {
        List<Bar> bars = fit.importances().stream()
                .flatMap(importance -> importance.effect().stream())
                .map(effect -> bar(effect, position))
                .sorted(Comparator.comparingDouble(bar -> -Math.abs(bar.value())))
                .limit(MOST_COLUMNS)
                .toList();
        return Bar.figure(
                "class-" + (position + 1) + Figure.inName(fit.classes().get(position)),
                importances.className(position),
                "column",
                "change in its log odds",
                bars);
    }

    /** Goes along a number, or from the lowest of the common levels to the highest. */
    private static Bar bar(ColumnEffect effect, int position) {
        if (effect.levels().isEmpty()) {
            double change = effect.ofLogOdds().get(position);
            return Bar.within(effect.column(), change, 0, change < 0 ? Style.ACCENT : Style.PLAIN);
        }
        double[] means = Arrays.stream(effect.means().row(position))
                .map(mean -> Doubles.constrainToRange(mean, LEAST_CHANCE, 1 - LEAST_CHANCE))
                .toArray();
        List<Integer> levels = effect.commonLevels().size() > 1
                ? effect.commonLevels()
                : IntStream.range(0, means.length).boxed().toList();
        int high = Collections.max(levels, Comparator.comparingDouble(k -> means[k]));
        int low = Collections.min(levels, Comparator.comparingDouble(k -> means[k]));
        return Bar.within(
                effect.column() + " = " + effect.levels().get(high),
                Math.log(means[high] / (1 - means[high]) * (1 - means[low]) / means[low]),
                0,
                Style.PLAIN);
    }
}
