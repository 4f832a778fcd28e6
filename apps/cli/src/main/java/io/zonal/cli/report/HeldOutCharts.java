package io.zonal.cli.report;

import com.google.common.collect.Lists;
import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.cli.report.Chart.Point;
import io.zonal.runner.Fit;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** How the predictions for held-out rows compare with their targets. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record HeldOutCharts(Fit fit, double[] labels, Matrix predicted) {

    private static final int MOST_BINS = 10;
    private static final int ROWS_PER_BIN = 40;

    /** Returns predicted against actual and the residuals; for classes, and a target of 0 or 1, the calibration. */
    List<Figure> all() {
        if (!fit.classes().isEmpty() || Arrays.stream(labels).allMatch(y -> y == 0 || y == 1)) {
            return List.of(calibration(), byClass());
        }
        double[] means = predicted.column(0);
        return List.of(againstActual(means), residuals(means));
    }

    private Figure againstActual(double[] means) {
        Axis actual = Axis.linear("actual " + fit.target(), Arrays.stream(Doubles.concat(labels, means)));
        String name = "predicted " + fit.target();
        return new Figure(
                "predicted",
                new Chart("Predicted against actual", actual, actual.named(name))
                        .dots(Style.PLAIN, points(labels, means), opacity())
                        .line(Style.BOUND, diagonal(actual)),
                List.of(actual.name(), name),
                () -> IntStream.range(0, labels.length).mapToObj(i -> Figure.row(labels[i], means[i])));
    }

    private Figure residuals(double[] means) {
        double[] errors = labels.clone();
        Vectors.addScaled(errors, -1, means);
        Axis across = Axis.linear("predicted " + fit.target(), Arrays.stream(means));
        Axis up = Axis.linear("actual minus predicted", Arrays.stream(errors));
        return new Figure(
                "residuals",
                new Chart("Residuals", across, up)
                        .dots(Style.PLAIN, points(means, errors), opacity())
                        .line(Style.BOUND, List.of(new Point(across.low(), 0), new Point(across.high(), 0))),
                List.of(across.name(), up.name()),
                () -> IntStream.range(0, labels.length).mapToObj(i -> Figure.row(means[i], errors[i])));
    }

    /** Of several classes, it is about the likeliest one of each row. */
    private Figure calibration() {
        boolean hasSeveral = predicted.columns() > 2;
        List<Point> rows = IntStream.range(0, labels.length)
                .mapToObj(i -> {
                    int c = hasSeveral ? likeliest(i) : 1;
                    return new Point(predicted.get(i, Math.min(c, predicted.columns() - 1)), labels[i] == c ? 1 : 0);
                })
                .sorted(Comparator.comparingDouble(Point::x))
                .toList();
        int count = Math.max(2, Math.min(MOST_BINS, rows.size() / ROWS_PER_BIN));
        List<List<Point>> bins = Lists.partition(rows, (rows.size() + count - 1) / count);
        Axis across = Axis.linear(
                "predicted chance of " + (hasSeveral ? "the likeliest class" : fit.target() + " = " + className(1)),
                DoubleStream.of(0, 1));
        Chart chart = new Chart("Calibration", across, across.named("share of rows that had it"))
                .line(Style.BOUND, diagonal(across));
        List<double[]> summaries = bins.stream().map(HeldOutCharts::summary).toList();
        summaries.forEach(bin -> chart.whisker(new Point(bin[0], bin[2]), new Point(bin[0], bin[3])));
        chart.line(
                Style.PLAIN.marked(),
                summaries.stream().map(bin -> new Point(bin[0], bin[1])).toList());
        return new Figure(
                "calibration",
                chart,
                List.of(across.name(), "share of rows that had it", "lower", "upper", "rows"),
                () -> summaries.stream().map(Figure::row));
    }

    /** Returns the mean chance, the share, the ends of Wilson's interval of two standard errors, and the rows. */
    private static double[] summary(List<Point> bin) {
        double n = bin.size();
        double share = bin.stream().mapToDouble(Point::y).sum() / n;
        double margin = 2 * Math.sqrt(n * share * (1 - share) + 1);
        return new double[] {
            bin.stream().mapToDouble(Point::x).sum() / n,
            share,
            (n * share + 2 - margin) / (n + 4),
            (n * share + 2 + margin) / (n + 4),
            n
        };
    }

    /** For each actual class, how often it was the likeliest. */
    private Figure byClass() {
        List<Bar> bars = Arrays.stream(labels)
                .sorted()
                .distinct()
                .mapToObj(c -> {
                    double[] bin = summary(IntStream.range(0, labels.length)
                            .filter(i -> labels[i] == c)
                            .mapToObj(i -> new Point(0, likeliest(i) == c ? 1 : 0))
                            .toList());
                    return new Bar(className((int) c), 100 * bin[1], 100 * bin[2], 100 * bin[3], Style.PLAIN);
                })
                .toList();
        return Bar.figure(
                "predicted",
                "Predicted rightly, by actual " + fit.target(),
                fit.target(),
                "% of the rows of the class",
                bars);
    }

    private int likeliest(int row) {
        double[] chances = predicted.row(row);
        return chances.length == 1 ? (chances[0] > 0.5 ? 1 : 0) : Doubles.indexOf(chances, Doubles.max(chances));
    }

    private String className(int position) {
        return fit.classes().isEmpty() ? "" + position : fit.classes().get(position);
    }

    private static List<Point> diagonal(Axis axis) {
        return List.of(new Point(axis.low(), axis.low()), new Point(axis.high(), axis.high()));
    }

    private static List<Point> points(double[] x, double[] y) {
        return IntStream.range(0, x.length).mapToObj(i -> new Point(x[i], y[i])).toList();
    }

    private double opacity() {
        return Chart.opacityOf(labels.length);
    }
}
