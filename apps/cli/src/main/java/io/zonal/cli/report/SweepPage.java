package io.zonal.cli.report;

import io.zonal.cli.report.Chart.Point;
import io.zonal.cli.sweep.Race;
import io.zonal.cli.sweep.SweepReport;
import io.zonal.formats.files.StagedFile;
import io.zonal.runner.sweep.Bounds;
import io.zonal.simulation.sweep.Cell;
import io.zonal.simulation.sweep.Interval;
import io.zonal.simulation.sweep.ScalingLaw;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The figures of a sweep: each as a file of SVG, and all in one page. */
public final class SweepPage {
    private static final List<String> DASHES = List.of("6 4", "1 3", "8 3 2 3", "3 2");

    private final Race race;

    private SweepPage(Race race) {
        this.race = race;
    }

    /** Writes them into a folder. */
    public static void write(SweepReport report, Path folder) {
        Page page = new Page(report.title())
                .text(
                        "Overlap is the smallest cosine with the true directions. Curves show its median over the seeds, and bands its middle half. "
                                + "A threshold is where that median reaches the target, and its band is a 95% interval. Grey lines are the planner's: its bound holds up to a constant, and its limits for large d and a known link.")
                .warnings(report.warnings());
        for (int k = 0; k < report.races().size(); k++) {
            Race race = report.races().get(k);
            Map<String, Chart> charts = new SweepPage(race).charts();
            String suffix = report.races().size() == 1 ? ".svg" : "-link" + (k + 1) + ".svg";
            charts.forEach((name, chart) ->
                    new StagedFile(folder.resolve(name + suffix)).replaceWith(out -> out.write(chart.svg() + "\n")));
            page.section("Link " + race.name());
            if (!SweepReport.exponents(race).isEmpty()) {
                page.table(SweepReport.exponents(race)).text(SweepReport.LEGEND);
            }
            page.charts(List.copyOf(charts.values()))
                    .details("Thresholds", SweepReport.thresholds(race))
                    .details("Every cell", SweepReport.cells(race));
        }
        page.writeTo(new StagedFile(folder.resolve("report.html")));
    }

    private Map<String, Chart> charts() {
        Map<String, Chart> charts = new LinkedHashMap<>();
        List<Integer> crossed = thresholds()
                .map(ScalingLaw.Threshold::dimension)
                .distinct()
                .sorted()
                .toList();
        if (crossed.size() > 1) {
            Axis across = Axis.logarithmic("dimension d", crossed.stream().mapToDouble(d -> d))
                    .tickedAt(crossed);
            charts.put("thresholds", withBounds(across));
            charts.put(
                    "times",
                    growth(
                            new Chart(
                                    "Time at the threshold",
                                    across,
                                    Axis.logarithmic("seconds on one thread", ends(ScalingLaw.Threshold::seconds))),
                            ScalingLaw.Threshold::seconds));
        }
        race.entrants().stream()
                .flatMap(entrant -> entrant.cells().stream())
                .map(Cell::dimension)
                .distinct()
                .sorted()
                .forEachOrdered(d -> charts.put("recovery-d" + d, recovery(d)));
        return charts;
    }

    private Chart withBounds(Axis across) {
        Chart chart = growth(
                new Chart(
                        "Rows at which half the runs recover",
                        across,
                        Axis.logarithmic(
                                "rows m",
                                DoubleStream.concat(
                                        ends(ScalingLaw.Threshold::samples),
                                        race.bounds().values().stream()
                                                .flatMap(List::stream)
                                                .filter(bound -> isWithin(across, bound))
                                                .mapToDouble(Bounds::samples)))),
                ScalingLaw.Threshold::samples);
        List<String> laws = race.bounds().entrySet().stream()
                .filter(law -> law.getValue().size() > 1)
                .map(Map.Entry::getKey)
                .toList();
        for (String law : laws) {
            Style style = Style.BOUND.dashed(6.0 / (1 + 2 * laws.indexOf(law)) + " 3");
            chart.line(
                            style,
                            race.bounds().getOrDefault(law, List.of()).stream()
                                    .filter(bound -> isWithin(across, bound))
                                    .map(bound -> new Point(bound.dimension(), bound.samples()))
                                    .toList())
                    .key("planner's bound" + (race.bounds().size() > 1 ? ", " + law : ""), style);
        }
        return chart;
    }

    private static boolean isWithin(Axis dimensions, Bounds bound) {
        return bound.dimension() >= dimensions.low() && bound.dimension() <= dimensions.high();
    }

    private Chart growth(Chart chart, Function<ScalingLaw.Threshold, Interval> quantity) {
        forEachSeries((entrant, style) -> {
            Function<ToDoubleFunction<Interval>, List<Point>> curve = part -> entrant.thresholds().stream()
                    .map(threshold -> new Point(threshold.dimension(), part.applyAsDouble(quantity.apply(threshold))))
                    .toList();
            if (!entrant.thresholds().isEmpty()) {
                chart.band(style, curve.apply(Interval::lower), curve.apply(Interval::upper))
                        .line(style, curve.apply(Interval::value))
                        .key(race.name(entrant), style);
            }
        });
        return chart;
    }

    private Chart recovery(int d) {
        Function<ScalingLaw, Stream<Cell>> cells =
                entrant -> entrant.cells().stream().filter(cell -> cell.dimension() == d);
        Axis rows = Axis.logarithmic(
                "rows m", race.entrants().stream().flatMap(cells).mapToDouble(Cell::samples));
        Chart chart = new Chart(
                "d = " + d + ", " + race.name(), rows, Axis.linear("overlap with the truth", DoubleStream.of(0, 1)));
        forEachSeries((entrant, style) -> {
            IntFunction<List<Point>> curve = quartile -> cells.apply(entrant)
                    .map(cell -> new Point((double) cell.samples(), cell.overlapQuartile(quartile)))
                    .toList();
            if (!curve.apply(2).isEmpty()) {
                chart.band(style, curve.apply(1), curve.apply(3))
                        .line(style, curve.apply(2))
                        .key(race.name(entrant), style);
            }
        });
        race.bounds()
                .forEach((law, all) -> all.stream()
                        .filter(bounds -> bounds.dimension() == d)
                        .forEach(bounds -> addPlan(chart, rows, bounds, law)));
        return chart;
    }

    /** Draws what lies within the sizes that were run. */
    private void addPlan(Chart chart, Axis rows, Bounds bounds, String law) {
        Map<String, List<Point>> lines = new LinkedHashMap<>();
        lines.put("planner's bound", List.of(new Point(bounds.samples(), 0), new Point(bounds.samples(), 1)));
        bounds.curves()
                .forEach((name, curve) -> lines.put(
                        "limit of " + name,
                        Arrays.stream(curve.toArray())
                                .map(point -> new Point(point[1] * bounds.dimension(), Math.sqrt(point[0])))
                                .toList()));
        List<String> names = List.copyOf(lines.keySet());
        lines.forEach((name, points) -> {
            List<Point> within = points.stream()
                    .filter(point -> point.x() >= rows.low() && point.x() <= rows.high())
                    .toList();
            Style style = Style.BOUND.dashed(DASHES.get(names.indexOf(name)));
            if (within.size() > 1) {
                chart.line(style, within).key(name + (race.bounds().size() > 1 ? ", " + law : ""), style);
            }
        });
    }

    private void forEachSeries(BiConsumer<ScalingLaw, Style> draw) {
        IntStream.range(0, race.entrants().size())
                .forEach(k -> draw.accept(race.entrants().get(k), Style.series(k)));
    }

    private Stream<ScalingLaw.Threshold> thresholds() {
        return race.entrants().stream().flatMap(entrant -> entrant.thresholds().stream());
    }

    private DoubleStream ends(Function<ScalingLaw.Threshold, Interval> quantity) {
        return thresholds()
                .map(quantity)
                .flatMapToDouble(interval -> DoubleStream.of(interval.value(), interval.lower(), interval.upper()));
    }
}
