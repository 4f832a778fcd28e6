package io.zonal.cli.report;

import com.google.common.collect.Lists;
import com.google.common.primitives.Doubles;
import io.zonal.cli.output.ColumnImportances;
import io.zonal.cli.output.Figures;
import io.zonal.cli.report.Chart.Point;
import io.zonal.runner.Fit;
import io.zonal.runner.Preview;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows of a fit, seen along its indices. */
record IndexCharts(Fit fit, Preview rows) {
    private static final int SHADES = 16;
    private static final int BINS = 16;
    private static final int CELLS = 30;
    private static final int SURFACE_ROWS = 600;
    private static final int MOST_CLASSES = 7;

    /** An axis may leave out the most extreme hundredth of the rows at each end, if they lie this many ranges further out. */
    private static final double REACH = 0.5;

    /** Returns the link and the rows over the first two indices, and the target against each index. */
    List<Figure> all() {
        Stream<Figure> links = IntStream.range(0, fit.rank())
                .mapToObj(a ->
                        figure("link-" + (a + 1), fit.classes().isEmpty() ? link(a) : probabilities(a), List.of(a)));
        return Stream.of(
                        fit.rank() > 1 ? Stream.of(surface()) : Stream.<Figure>empty(),
                        rows.indices().columns() > 1
                                ? Stream.of(figure("indices", plane(), List.of(0, 1)))
                                : Stream.<Figure>empty(),
                        links)
                .flatMap(some -> some)
                .toList();
    }

    /** The link over the first two indices, under the rows. Of several classes it shows the likeliest. */
    private Figure surface() {
        Axis across = indexAxis(0);
        Axis up = indexAxis(1);
        boolean hasMany = fit.classes().size() > 2;
        int output = fit.classes().isEmpty() ? 0 : 1;
        String subject = hasMany ? "the likeliest " + fit.target() : ColumnImportances.subject(fit, output);
        Chart chart = new Chart("The link: " + subject, across, up);
        List<Point> dots = points(
                i -> i < SURFACE_ROWS, rows.indices().column(0), rows.indices().column(1));
        Shades shades = Shades.over(dots.stream().mapToDouble(dot -> rows.link(dot.x(), dot.y())[output]));
        List<Integer> shown = commonClasses();
        BiFunction<Double, Double, Point> at = (x, y) -> new Point(
                across.low() + x / CELLS * (across.high() - across.low()),
                up.low() + y / CELLS * (up.high() - up.low()));
        List<List<String>> numbers = new ArrayList<>();
        for (int k = 0; k < CELLS * CELLS; k++) {
            double x = k % CELLS;
            double y = Math.floorDiv(k, CELLS);
            Point middle = at.apply(x + 0.5, y + 0.5);
            double[] means = rows.link(middle.x(), middle.y());
            int likeliest = Doubles.indexOf(means, Doubles.max(means));
            chart.cell(
                    !hasMany
                            ? shades.of(means[output])
                            : shown.contains(likeliest) ? Style.series(shown.indexOf(likeliest)) : Style.MUTED,
                    at.apply(x, y),
                    at.apply(x + 1, y + 1));
            numbers.add(Figure.row(
                    List.of(hasMany ? fit.classes().get(likeliest) : Double.toString(means[output])),
                    middle.x(),
                    middle.y()));
        }
        chart.dots(new Style("#fff", -1, "none"), dots, 0.5);
        return new Figure(
                "link",
                hasMany ? withClasses(chart) : shades.keyed(chart),
                List.of(subject, indexName(0), indexName(1)),
                numbers::stream);
    }

    private Chart withClasses(Chart chart) {
        List<Integer> shown = commonClasses();
        shown.forEach(code -> chart.key(
                fit.classes().get(code),
                new Style(Style.series(shown.indexOf(code)).colour(), 0, "0 99")));
        return chart;
    }

    /** The numbers are each row's target, some of its indices, and what the model gives. */
    private Figure figure(String name, Chart chart, List<Integer> indices) {
        double[] labels = rows.labels();
        Stream<String> fitted = fit.classes().isEmpty()
                ? Stream.of("fitted")
                : fit.classes().stream().map(one -> "p(" + one + ")");
        return new Figure(
                name,
                chart,
                Stream.of(Stream.of(fit.target()), indices.stream().map(this::indexName), fitted)
                        .flatMap(names -> names)
                        .toList(),
                () -> IntStream.range(0, labels.length)
                        .mapToObj(i -> Figure.row(
                                List.of(
                                        fit.classes().isEmpty()
                                                ? Double.toString(labels[i])
                                                : fit.classes().get((int) labels[i])),
                                Doubles.concat(
                                        indices.stream()
                                                .mapToDouble(a -> rows.indices().get(i, a))
                                                .toArray(),
                                        rows.fitted().row(i)))));
    }

    private String indexName(int index) {
        return index < fit.rank() ? "index " + (index + 1) : "an unrelated direction";
    }

    private Chart link(int index) {
        double[] along = rows.indices().column(index);
        double[] labels = rows.labels();
        return new Chart(fit.target() + " against index " + (index + 1), indexAxis(index), bulk(fit.target(), labels))
                .dots(Style.PLAIN, points(i -> true, along, labels), opacity())
                .line(Style.ACCENT, curve(along, rows.fitted().column(0)))
                .key(fit.rank() == 1 ? "fitted link" : "fitted link, averaged over the other indices", Style.ACCENT);
    }

    private Chart probabilities(int index) {
        double[] along = rows.indices().column(index);
        Chart chart = new Chart(
                fit.target() + " against index " + (index + 1),
                indexAxis(index),
                Axis.linear("fitted probability", DoubleStream.of(-0.12, 1)));
        double[] labels = rows.labels();
        List<Integer> shown = commonClasses();
        for (int k = 0; k < shown.size(); k++) {
            int code = shown.get(k);
            Style style = Style.series(k).unmarked();
            double[] strip = DoubleStream.generate(() -> -0.03 - 0.1 * shown.indexOf(code) / shown.size())
                    .limit(along.length)
                    .toArray();
            chart.dots(style, points(i -> labels[i] == code, along, strip), opacity())
                    .line(style, curve(along, rows.fitted().column(code)))
                    .key(fit.classes().get(code), style);
        }
        return chart;
    }

    private Chart plane() {
        Chart chart = new Chart("Two indices, coloured by " + fit.target(), indexAxis(0), indexAxis(1));
        double[] labels = rows.labels();
        double[] sorted = Arrays.stream(labels).sorted().toArray();
        List<Integer> shown = commonClasses();
        double[] levels = IntStream.rangeClosed(0, SHADES)
                .mapToDouble(k -> sorted[k * (sorted.length - 1) / SHADES])
                .distinct()
                .toArray();
        IntFunction<Style> shade = level -> Style.shade(0.92 * level / Math.max(1, levels.length - 1));
        for (int i = 0; i < labels.length; i++) {
            double label = labels[i];
            int position = shown.indexOf((int) label);
            Style style = shown.isEmpty()
                    ? shade.apply((int)
                            Arrays.stream(levels).filter(level -> level < label).count())
                    : position < 0 ? Style.MUTED : Style.series(position);
            chart.dots(
                    style,
                    List.of(new Point(rows.indices().get(i, 0), rows.indices().get(i, 1))),
                    0.8);
        }
        if (shown.isEmpty()) {
            IntStream.rangeClosed(0, 4)
                    .map(k -> k * (levels.length - 1) / 4)
                    .forEach(level -> chart.key(
                            Figures.rounded(levels[level]), shade.apply(level).dashed("0 99")));
        }
        return withClasses(chart);
    }

    private List<Integer> commonClasses() {
        double[] labels = rows.labels();
        return IntStream.range(0, fit.classes().size())
                .boxed()
                .sorted(Comparator.comparingLong(code ->
                        -Arrays.stream(labels).filter(label -> label == code).count()))
                .limit(MOST_CLASSES)
                .sorted()
                .toList();
    }

    /** With one index the fitted values lie on the link; with more, their means within bins trace its average. */
    private List<Point> curve(double[] along, double[] fitted) {
        Axis axis = bulk("", along);
        int bins = Math.max(5, Math.min(BINS, along.length / 50));
        List<Point> sorted = points(i -> along[i] >= axis.low() && along[i] <= axis.high(), along, fitted).stream()
                .sorted(Comparator.comparingDouble(Point::x))
                .toList();
        return Lists.partition(sorted, fit.rank() == 1 ? 1 : Math.floorDiv(sorted.size() + bins - 1, bins)).stream()
                .map(bin -> new Point(
                        bin.stream().mapToDouble(Point::x).average().orElseThrow(),
                        bin.stream().mapToDouble(Point::y).average().orElseThrow()))
                .toList();
    }

    private static List<Point> points(IntPredicate kept, double[] x, double[] y) {
        return IntStream.range(0, x.length)
                .filter(kept)
                .mapToObj(i -> new Point(x[i], y[i]))
                .toList();
    }

    private double opacity() {
        return Chart.opacityOf(rows.indices().rows());
    }

    private Axis indexAxis(int index) {
        return bulk(indexName(index), rows.indices().column(index));
    }

    private static Axis bulk(String name, double[] values) {
        double[] sorted = Arrays.stream(values).sorted().toArray();
        double low = sorted[sorted.length / 100];
        double high = sorted[sorted.length - 1 - sorted.length / 100];
        return Axis.linear(
                name,
                Arrays.stream(sorted)
                        .filter(value -> low == high || Math.max(low - value, value - high) <= REACH * (high - low)));
    }
}
