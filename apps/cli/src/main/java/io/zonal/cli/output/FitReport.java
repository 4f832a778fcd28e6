package io.zonal.cli.output;

import static java.util.stream.Collectors.joining;

import com.google.common.primitives.Doubles;
import io.zonal.api.Monotone;
import io.zonal.api.Notice;
import io.zonal.api.spi.RankTest;
import io.zonal.api.spi.Trial;
import io.zonal.model.explain.ModelTables;
import io.zonal.runner.DegreeEnergy;
import io.zonal.runner.Family;
import io.zonal.runner.Fit;
import io.zonal.runner.Loadings;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Stream;

/** A fit, with what the command knows about it. It has an overlap if the true directions are known.
 *
 * @param wording adds to a warning how its setting is spelt
 */
public record FitReport(
        Fit fit,
        OptionalDouble overlap,
        String backend,
        double secondsReading,
        double secondsFitting,
        Function<Notice, String> wording) {
    /** Words the warnings for the command line. */
    public FitReport(Fit fit, OptionalDouble overlap, String backend, double secondsReading, double secondsFitting) {
        this(fit, overlap, backend, secondsReading, secondsFitting, Hints::of);
    }

    /**
     * Prints one JSON object. For several targets it has what they share, and the whole report of each.
     *
     * @param secondsInAll how long the user has waited
     */
    public static void printJson(List<FitReport> reports, double secondsInAll, PrintWriter out) {
        FitReport first = reports.get(0);
        JsonObject.write(
                out,
                reports.size() == 1
                        ? object -> first.addTo(object, secondsInAll)
                        : object -> {
                            first.addShared(object, secondsInAll);
                            object.objects("targets", reports, (each, report) -> report.addTo(each, secondsInAll))
                                    .texts("warnings", warnings(reports));
                        });
    }

    /** Returns the warnings of several targets. One that not all of them have names its target. */
    public static List<String> warnings(List<FitReport> reports) {
        return reports.stream()
                .flatMap(report -> report.warnings().stream()
                        .map(warning -> reports.stream()
                                        .allMatch(other -> other.warnings().contains(warning))
                                ? warning
                                : "for '" + report.fit.target() + "': " + warning))
                .distinct()
                .toList();
    }

    private void addShared(JsonObject object, double secondsInAll) {
        object.text("estimator", fit.estimator())
                .text("backend", backend)
                .number("rows", fit.rows())
                .texts("features", fit.features())
                .number("rank", fit.rank())
                .rows("directions", fit.directions())
                .rows("standardisedDirections", fit.standardisedLoadings().values())
                .object(
                        "seconds",
                        seconds -> seconds.number("read", secondsReading)
                                .number("fit", secondsFitting)
                                .number("total", secondsInAll));
    }

    private void addTo(JsonObject object, double secondsInAll) {
        addShared(object.text("target", fit.target()), secondsInAll);
        object.numbers("eigenvalues", fit.eigenvalues())
                .texts("classes", fit.classes())
                .wholeNumbers("sliceSizes", fit.sliceSizes())
                .objects("tests", fit.rankTests(), FitReport::describe)
                .objects("spectrum", fit.spectrum(), FitReport::describe)
                .objects("candidates", fit.trials(), this::describeModel)
                .objects("starts", fit.starts(), FitReport::describe);
        columns().addTo(object);
        fit.family()
                .ifPresent(family -> object.text("family", family.name().toLowerCase(Locale.ROOT))
                        .texts("curvedColumns", fit.curvedColumns())
                        .objects(
                                "monotone",
                                List.copyOf(fit.monotone().entrySet()),
                                (each, held) -> each.text("column", held.getKey())
                                        .text("direction", held.getValue().toString()))
                        .numbers("agreements", Doubles.toArray(fit.agreements())));
        fit.heldOut()
                .ifPresent(scores -> object.object("heldOut", heldOut -> {
                    Measures.addTo(heldOut, scores);
                    heldOut.number("rows", scores.rows());
                    fit.linearHeldOut()
                            .ifPresent(linear -> heldOut.object("linear", inner -> Measures.addTo(inner, linear)));
                }));
        if (!fit.importances().isEmpty()) {
            object.number("fdr", fit.falseDiscoveryRate())
                    .objects(
                            "interactions",
                            fit.interactions(),
                            (each, pair) -> each.texts("first", pair.first().columns())
                                    .texts("second", pair.second().columns())
                                    .number("share", pair.share()));
        }
        if (fit.trace().rows() > 0) {
            object.rows("trace", fit.trace());
        }
        intervals(object, "intervals", fit.rawLoadings());
        intervals(object, "standardisedIntervals", fit.standardisedLoadings());
        object.texts("notes", fit.notes()).texts("warnings", warnings());
        overlap.ifPresent(value -> object.number("overlap", value));
    }

    private static void intervals(JsonObject object, String key, Loadings loadings) {
        loadings.lower()
                .ifPresent(lower -> object.object(
                        key,
                        ends -> ends.rows("lower", lower)
                                .rows("upper", loadings.upper().orElseThrow())));
    }

    private static void describe(JsonObject object, RankTest test) {
        object.number("rank", test.rank()).number("statistic", test.statistic());
        test.freedom().ifPresent(freedom -> object.number("df", freedom));
        object.number("pValue", test.pValue()).number("permutations", test.permutations());
    }

    private static void describe(JsonObject object, DegreeEnergy degree) {
        object.number("degree", degree.degree())
                .number("energy", degree.energy())
                .number("standardError", degree.standardError())
                .number("pValue", degree.pValue())
                .number("rows", degree.rows());
    }

    private static void describe(JsonObject object, Trial trial) {
        object.text("estimator", trial.estimator())
                .number("rank", trial.rank())
                .text("role", trial.role().name().toLowerCase(Locale.ROOT))
                .number("gain", trial.gain())
                .number("standardError", trial.standardError());
    }

    private void describeModel(JsonObject object, Trial trial) {
        describe(object, trial);
        fit.heldOut()
                .filter(any -> trial.role() == Trial.Role.CHOSEN)
                .ifPresent(scores -> Measures.addTo(object, scores));
    }

    /** Says what was found, in a sentence or two. */
    public String verdict(String aside) {
        String data = Figures.counted(fit.rows(), "row") + " of "
                + Figures.counted(columns().predictors().size(), "predictor");
        if (fit.rank() == 0) {
            return "No signal: in " + data + ", no direction predicts " + fit.target() + aside
                    + " clearly better than none.";
        }
        return "Found " + Figures.counted(fit.rank(), "direction") + " for " + fit.target() + aside + " in " + data
                + ".";
    }

    /** Says in plain sentences what was found, how well it predicts, and which columns matter. */
    public List<String> findings(String aside) {
        return Stream.of(List.of(verdict(aside)), predictor(), importances().sentences())
                .flatMap(List::stream)
                .map(TextTable::printable)
                .toList();
    }

    /** Says, in whole sentences, what kind of predictor was fitted, and how well it does. */
    public List<String> predictor() {
        List<String> sentences = new ArrayList<>();
        fit.heldOut()
                .filter(any -> fit.rank() > 0)
                .ifPresent(scores -> sentences.add("Held-out " + Measures.inWords(scores)
                        + fit.linearHeldOut()
                                .map(linear -> "; the linear model has " + Measures.inWords(linear))
                                .orElse("")
                        + "."));
        fit.family()
                .filter(family -> family == Family.POISSON || family == Family.TWEEDIE || family == Family.GAMMA)
                .ifPresent(family -> sentences.add("The model is of the logarithm of the mean ("
                        + family.name().toLowerCase(Locale.ROOT) + " family)"
                        + fit.heldOut().stream()
                                .flatMapToDouble(scores -> scores.devianceExplained().stream())
                                .filter(any -> fit.rank() > 0)
                                .mapToObj(share ->
                                        ", and explains " + Figures.fixed(share, 3) + " of the held-out deviance")
                                .findFirst()
                                .orElse("")
                        + "."));
        sentences.addAll(constraints(
                fit.classes().isEmpty() ? "the prediction" : ColumnImportances.subject(fit, 1), fit.monotone()));
        return sentences;
    }

    /** States any constraints on a subject. */
    static List<String> constraints(String subject, Map<String, Monotone> monotone) {
        List<String> ways = Arrays.stream(Monotone.values())
                .filter(monotone::containsValue)
                .map(way -> (way == Monotone.UP ? "never falls with " : "never rises with ")
                        + monotone.keySet().stream()
                                .filter(column -> monotone.get(column) == way)
                                .collect(joining(" or ")))
                .toList();
        return ways.isEmpty()
                ? List.of()
                : List.of("By construction, " + subject + " " + String.join(", and ", ways) + ".");
    }

    /** Says why an index should not be read on its own. */
    public static String unstable(double agreement) {
        return "unstable: fits to other rows agree with it at a correlation of only "
                + Figures.fixed(Math.floor(100 * agreement) / 100, 2);
    }

    /** Says the same of an index of the fit, if it is so. */
    public Optional<String> doubt(int index) {
        return fit.agreements().stream()
                .skip(index)
                .findFirst()
                .filter(agreement -> agreement < ModelTables.Index.STABLE)
                .map(FitReport::unstable);
    }

    /** Returns which columns matter. */
    public ColumnImportances importances() {
        return new ColumnImportances(fit);
    }

    /** Returns the loadings, by column. */
    public ColumnLoadings columns() {
        return new ColumnLoadings(fit);
    }

    /** Returns the warnings, with their hints. */
    public List<String> warnings() {
        return fit.notices().stream().map(wording).toList();
    }

    /** Returns a header, and a row for each model that was compared. */
    public List<List<String>> trials() {
        return Stream.concat(
                        Stream.of(List.of("candidate", "rank", "gain", "")),
                        fit.trials().stream()
                                .map(trial -> List.of(
                                        trial.estimator(),
                                        "" + trial.rank(),
                                        Figures.fixed(100 * trial.gain(), 1) + "%",
                                        trial.role() == Trial.Role.CHOSEN ? "<- chosen" : "")))
                .toList();
    }
}
