package io.zonal.cli.report;

import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import io.zonal.cli.output.ColumnImportances;
import io.zonal.cli.output.Figures;
import io.zonal.cli.report.Chart.Point;
import io.zonal.runner.Fit;
import io.zonal.runner.Interaction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The mean prediction over the pairs of columns that interact most. */
record PairCharts(Fit fit) {
    private static final int MOST_PAIRS = 4;

    List<Figure> all() {
        return IntStream.range(0, Math.min(MOST_PAIRS, fit.interactions().size()))
                .mapToObj(this::figure)
                .toList();
    }

    /** Levels go up the side, where their names have room. */
    private Figure figure(int position) {
        Interaction pair = fit.interactions().get(position);
        boolean isTurned = pair.sides().get(0).levels().isEmpty();
        Interaction.Side up = pair.sides().get(isTurned ? 1 : 0);
        Interaction.Side across = pair.sides().get(isTurned ? 0 : 1);
        Matrix means = isTurned ? pair.means().transpose() : pair.means();
        String subject = ColumnImportances.subject(fit, pair.output());
        Chart chart = new Chart(
                Figures.capitalised(subject),
                Axis.categories(across.column(), labels(across)),
                Axis.categories(up.column(), labels(up)));
        Shades shades = Shades.over(Arrays.stream(Doubles.concat(means.toArray())));
        List<List<String>> rows = new ArrayList<>();
        for (int k = 0; k < means.rows(); k++) {
            for (int m = 0; m < means.columns(); m++) {
                if (!Double.isNaN(means.get(k, m))) {
                    chart.cell(shades.of(means.get(k, m)), new Point(m - 0.5, k - 0.5), new Point(m + 0.5, k + 0.5));
                    rows.add(
                            Figure.row(List.of(labels(across).get(m), labels(up).get(k)), means.get(k, m)));
                }
            }
        }
        return new Figure(
                "pair-" + (position + 1),
                shades.keyed(chart),
                List.of(across.column(), up.column(), subject),
                rows::stream);
    }

    private static List<String> labels(Interaction.Side side) {
        return side.levels().isEmpty()
                ? side.values().stream().map(Figures::plain).toList()
                : side.levels();
    }
}
