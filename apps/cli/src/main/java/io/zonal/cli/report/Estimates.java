package io.zonal.cli.report;

import io.zonal.cli.report.Chart.Point;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** So many estimates, drawn with two standard errors to each side. */
record Estimates(int count, Moved moved) {
    /** Gives the estimate at a position, moved by so many standard errors. */
    interface Moved {
        double at(int position, int errors);
    }

    /** Adds a curve with its band. */
    Chart along(Chart chart, double[] values, Style style) {
        IntFunction<List<Point>> curve = errors -> IntStream.range(0, count)
                .mapToObj(k -> new Point(values[k], moved.at(k, errors)))
                .toList();
        return chart.band(style, curve.apply(-2), curve.apply(2)).line(style, curve.apply(0));
    }

    /** Draws a row for each level, the highest on top. */
    Chart byLevel(String title, Axis scale, List<String> levels, Style style) {
        List<Integer> order = IntStream.range(0, count)
                .boxed()
                .sorted(Comparator.comparingDouble(k -> -moved.at(k, 0)))
                .toList();
        Chart chart = Chart.ofRows(title, scale, order.stream().map(levels::get).toList());
        for (int row = 0; row < count; row++) {
            int k = order.get(row);
            chart.whisker(new Point(moved.at(k, -2), row), new Point(moved.at(k, 2), row))
                    .line(style.marked(), List.of(new Point(moved.at(k, 0), row)));
        }
        return chart;
    }
}
