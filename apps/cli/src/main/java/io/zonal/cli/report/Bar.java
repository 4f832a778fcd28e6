package io.zonal.cli.report;

import io.zonal.cli.report.Chart.Point;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * One named value, in a chart with a row for each.
 *
 * @param lower the ends of its whisker, which are the value itself if it has none
 */
record Bar(String name, double value, double lower, double upper, Style style) {

    private static final double HALF_HEIGHT = 0.35;

    static Bar within(String name, double value, double margin, Style style) {
        return new Bar(name, value, value - margin, value + margin, style);
    }

    /** Draws bars from 0. The rows and the axis name the columns of the numbers. */
    static Figure figure(String name, String title, String rows, String axis, List<Bar> bars) {
        Chart chart = Chart.ofRows(
                title,
                Axis.linear(axis, bars.stream().flatMapToDouble(bar -> DoubleStream.of(0, bar.lower, bar.upper))),
                bars.stream().map(Bar::name).toList());
        for (int k = 0; k < bars.size(); k++) {
            Bar bar = bars.get(k);
            chart.bar(bar.style, new Point(0, k - HALF_HEIGHT), new Point(bar.value, k + HALF_HEIGHT));
            if (bar.lower < bar.upper) {
                chart.whisker(new Point(bar.lower, k), new Point(bar.upper, k));
            }
        }
        return new Figure(
                name,
                chart,
                List.of(rows, axis, "lower", "upper"),
                () -> bars.stream().map(bar -> Figure.row(List.of(bar.name), bar.value, bar.lower, bar.upper)));
    }
}
