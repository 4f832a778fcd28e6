package io.zonal.cli.report;

import io.zonal.runner.IndexCurve;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The points that columns add to one index, on one scale. */
record PointCharts(List<IndexCurve> curves, int index) {
    private static final int MOST_COLUMNS = 6;

    List<Figure> all() {
        List<IndexCurve> shown = curves.stream()
                .filter(curve -> curve.size(index) > 0)
                .sorted(Comparator.comparingDouble(curve -> -curve.size(index)))
                .limit(MOST_COLUMNS)
                .toList();
        Axis scale = Axis.linear(
                "points",
                shown.stream()
                        .flatMapToDouble(curve -> positions(curve)
                                .boxed()
                                .flatMapToDouble(k -> DoubleStream.of(end(curve, k, -2), end(curve, k, 2)))));
        return IntStream.range(0, shown.size())
                .mapToObj(k -> figure(k, shown.get(k), scale))
                .toList();
    }

    private static IntStream positions(IndexCurve curve) {
        return IntStream.range(0, curve.points().columns());
    }

    private double end(IndexCurve curve, int point, int errors) {
        return curve.points().get(index, point)
                + errors * curve.standardErrors().get(index, point);
    }

    private Figure figure(int position, IndexCurve curve, Axis scale) {
        String title = "Index " + (index + 1) + ": " + curve.column();
        boolean hasLevels = !curve.levels().isEmpty();
        Estimates points = new Estimates(curve.points().columns(), (k, errors) -> end(curve, k, errors));
        return new Figure(
                "points-" + (index + 1) + "-" + (position + 1) + Figure.inName(curve.column()),
                hasLevels
                        ? points.byLevel(title, scale, curve.levels(), Style.PLAIN)
                        : points.along(
                                Chart.low(title, Axis.linear(curve.column(), Arrays.stream(curve.values())), scale),
                                curve.values(),
                                Style.PLAIN),
                List.of(curve.column(), "points", "lower", "upper"),
                () -> positions(curve)
                        .mapToObj(k -> Figure.row(
                                List.of(hasLevels ? curve.levels().get(k) : Double.toString(curve.values()[k])),
                                end(curve, k, 0),
                                end(curve, k, -2),
                                end(curve, k, 2))));
    }
}
