package io.zonal.cli.sweep;

import io.zonal.cli.output.Figures;
import io.zonal.cli.output.JsonObject;
import io.zonal.cli.output.TextTable;
import io.zonal.runner.sweep.Bounds;
import io.zonal.simulation.sweep.Cell;
import io.zonal.simulation.sweep.Interval;
import io.zonal.simulation.sweep.Outcome;
import io.zonal.simulation.sweep.ScalingLaw;
import io.zonal.simulation.sweep.Series;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The results of a sweep, as tables, warnings and JSON. */
public record SweepReport(String title, List<Race> races) {
    /** What the columns of {@link #exponents} mean. */
    public static final String LEGEND =
            "Exponents are in d, with 95% intervals. Bound and one pass are those of the planner's M* and Q*/d, over the same dimensions.";

    private static final int FORMAT_VERSION = 1;

    /** Returns one row for each entrant and dimension, after a header. */
    public static List<List<String>> thresholds(Race race) {
        List<List<String>> rows = new ArrayList<>(
                List.of(List.of("estimator", "d", "overlap", "rows for half the runs", "seconds", "bound")));
        for (ScalingLaw entrant : race.entrants()) {
            for (int d : entrant.experiment().dimensions()) {
                Optional<ScalingLaw.Threshold> found = entrant.thresholds().stream()
                        .filter(threshold -> threshold.dimension() == d)
                        .findFirst();
                rows.add(List.of(
                        race.name(entrant),
                        "" + d,
                        "" + entrant.experiment().target(),
                        found.map(threshold ->
                                        interval(threshold.samples(), value -> Figures.rounded(Math.rint(value))))
                                .orElseGet(() -> outside(entrant, d)),
                        found.map(threshold ->
                                        Figures.rounded(threshold.seconds().value()))
                                .orElse(""),
                        race.boundsOf(entrant).stream()
                                .filter(bound -> bound.dimension() == d)
                                .map(bound -> Figures.rounded(bound.samples()))
                                .findFirst()
                                .orElse("")));
            }
        }
        return rows;
    }

    private static String outside(ScalingLaw entrant, int d) {
        List<Cell> curve =
                entrant.cells().stream().filter(cell -> cell.dimension() == d).toList();
        Cell last = curve.get(curve.size() - 1);
        return curve.stream()
                        .allMatch(cell -> cell.faults().size() == cell.runs().size())
                ? "no result"
                : last.overlapQuartile(2) < entrant.experiment().target()
                        ? "over " + last.samples()
                        : "under " + curve.get(0).samples();
    }

    /** Returns one row for each entrant that has exponents, after a header; or no row at all. */
    public static List<List<String>> exponents(Race race) {
        DoubleFunction<String> plain = value -> Double.isFinite(value) ? Figures.fixed(value, 2) : "-";
        List<List<String>> rows = race.entrants().stream()
                .filter(entrant -> entrant.sampleExponent().isPresent())
                .map(entrant -> List.of(
                        race.name(entrant),
                        interval(entrant.sampleExponent().orElseThrow(), plain),
                        plain.apply(race.boundExponent(entrant, Bounds::samples)),
                        plain.apply(race.boundExponent(entrant, Bounds::onePassSamples)),
                        interval(entrant.workExponent().orElseThrow(), plain)))
                .toList();
        return rows.isEmpty()
                ? rows
                : Stream.concat(Stream.of(List.of("exponent of", "rows", "bound", "one pass", "time")), rows.stream())
                        .toList();
    }

    /** Returns one row for each cell, after a header. */
    public static List<List<String>> cells(Race race) {
        return Stream.concat(
                        Stream.of(List.of("estimator", "d", "rows", "median overlap", "recovered", "seconds")),
                        race.entrants().stream()
                                .flatMap(entrant -> entrant.cells().stream()
                                        .map(cell -> List.of(
                                                race.name(entrant),
                                                "" + cell.dimension(),
                                                "" + cell.samples(),
                                                Figures.fixed(cell.overlapQuartile(2), 3),
                                                cell.reaching(entrant.experiment()
                                                                .target()) + " of "
                                                        + cell.runs().size()
                                                        + (cell.faults().isEmpty()
                                                                ? ""
                                                                : " ("
                                                                        + cell.faults()
                                                                                .size() + " without result)"),
                                                Figures.rounded(cell.medianSeconds())))))
                .toList();
    }

    private static String interval(Interval interval, DoubleFunction<String> format) {
        return format.apply(interval.value())
                + (Double.isNaN(interval.lower())
                        ? ""
                        : " [" + format.apply(interval.lower()) + ", " + format.apply(interval.upper()) + "]");
    }

    /** Names each series that has runs without a result. */
    public List<String> warnings() {
        return races.stream()
                .flatMap(race -> race.entrants().stream().flatMap(entrant -> {
                    List<Outcome> faults = entrant.cells().stream()
                            .flatMap(cell -> cell.faults().stream())
                            .toList();
                    return faults.stream()
                            .limit(1)
                            .map(first ->
                                    race.name(entrant) + " gave no result in " + Figures.counted(faults.size(), "run")
                                            + " on " + race.link() + ", which count as overlap 0: " + first.message());
                }))
                .toList();
    }

    /** Prints the thresholds and exponents of each race, and the cells of one that was not a search. */
    public void printText(PrintWriter out) {
        for (Race race : races) {
            out.println(TextTable.printable("Link " + race.name()));
            boolean onGrid = race.entrants().stream()
                    .anyMatch(entrant -> !entrant.experiment().sizes().isEmpty());
            Stream.of(onGrid ? cells(race) : List.<List<String>>of(), thresholds(race), exponents(race))
                    .filter(rows -> !rows.isEmpty())
                    .forEach(rows -> {
                        TextTable.of(rows).print(out);
                        out.println();
                    });
        }
        if (races.stream().anyMatch(race -> !exponents(race).isEmpty())) {
            out.println(LEGEND.replace(". ", ".\n"));
        }
    }

    /** Writes one JSON object. */
    public void printJson(Writer out) {
        JsonObject.write(
                out,
                object -> object.text("format", "zonal-sweep")
                        .number("version", FORMAT_VERSION)
                        .text("title", title)
                        .objects(
                                "series",
                                races.stream()
                                        .flatMap(race ->
                                                race.entrants().stream().map(entrant -> Map.entry(race, entrant)))
                                        .toList(),
                                (entry, pair) -> describe(entry, pair.getKey(), pair.getValue()))
                        .texts("warnings", warnings()));
    }

    private static void describe(JsonObject object, Race race, ScalingLaw entrant) {
        Series series = entrant.experiment().series();
        object.text("estimator", series.estimator())
                .text("transform", series.transform())
                .flag("knownLink", series.knownLink())
                .text("whiten", series.whiten().name().toLowerCase(Locale.ROOT))
                .flag("chooseRank", series.choosesRank())
                .text("link", series.link())
                .text("inputs", series.inputs())
                .number("overlap", entrant.experiment().target())
                .objects(
                        "cells",
                        entrant.cells(),
                        (entry, cell) -> entry.number("dimension", cell.dimension())
                                .number("samples", cell.samples())
                                .number("runs", cell.runs().size())
                                .number(
                                        "recovered",
                                        cell.reaching(entrant.experiment().target()))
                                .number("faults", cell.faults().size())
                                .numbers(
                                        "overlapQuartiles",
                                        IntStream.of(1, 2, 3)
                                                .mapToDouble(cell::overlapQuartile)
                                                .toArray())
                                .number("seconds", cell.medianSeconds()))
                .objects(
                        "thresholds",
                        entrant.thresholds(),
                        (entry, threshold) -> entry.number("dimension", threshold.dimension())
                                .object("samples", members(threshold.samples()))
                                .object("seconds", members(threshold.seconds())))
                .objects(
                        "bounds",
                        race.boundsOf(entrant),
                        (entry, bound) -> entry.number("dimension", bound.dimension())
                                .number("sampleBound", bound.samples())
                                .number("queryBound", bound.queries()));
        entrant.sampleExponent().ifPresent(exponent -> object.object("sampleExponent", members(exponent)));
        entrant.workExponent().ifPresent(exponent -> object.object("workExponent", members(exponent)));
    }

    private static Consumer<JsonObject> members(Interval interval) {
        return object -> object.number("value", interval.value())
                .number("lower", interval.lower())
                .number("upper", interval.upper());
    }
}
