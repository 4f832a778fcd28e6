package io.zonal.cli.output;

import static java.util.stream.Collectors.joining;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.spi.RankTest;
import io.zonal.runner.Fit;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** A fit, as text or JSON. It has an overlap if the true directions are known. */
public record FitReport(Fit fit, OptionalDouble overlap, String backend, double secondsReading, double secondsFitting) {
    /** With more predictors than this, the text lists only the largest loadings. */
    private static final int MOST_LOADINGS = 40;

    private static final int MOST_EIGENVALUES = 8;

    /** Prints one JSON object. */
    public void printJson(PrintWriter out) {
        JsonObject.write(out, object -> {
            object.text("estimator", fit.estimator())
                    .text("backend", backend)
                    .text("target", fit.target())
                    .number("rows", fit.rows())
                    .texts("features", fit.features())
                    .number("rank", fit.rank())
                    .rows("directions", fit.directions())
                    .numbers("eigenvalues", fit.eigenvalues())
                    .texts("classes", fit.classes())
                    .wholeNumbers("sliceSizes", fit.sliceSizes())
                    .objects("tests", fit.rankTests(), FitReport::describe)
                    .texts("notes", fit.notes())
                    .texts("warnings", fit.warnings())
                    .object(
                            "seconds",
                            seconds -> seconds.number("read", secondsReading).number("fit", secondsFitting));
            overlap.ifPresent(value -> object.number("overlap", value));
        });
    }

    private static void describe(JsonObject object, RankTest test) {
        object.number("rank", test.rank()).number("statistic", test.statistic());
        test.freedom().ifPresent(freedom -> object.number("df", freedom));
        object.number("pValue", test.pValue()).number("permutations", test.permutations());
    }

    /** Prints the loadings, then how they were found. */
    public void printText(PrintWriter out, boolean targetByDefault) {
        out.println(TextTable.printable("Target " + fit.target() + (targetByDefault ? " (the last column)" : "") + ": "
                + counted(fit.rank(), "direction") + " from " + counted(fit.rows(), "row") + " and "
                + counted(fit.features().size(), "predictor") + ", in the table's own units"));
        out.println();
        printLoadings(out);
        out.println();
        out.println(TextTable.printable("Estimator " + fit.estimator()));
        fit.notes().forEach(note -> out.println("  " + TextTable.printable(note)));
        if (fit.eigenvalues().length > 0) {
            out.println(Arrays.stream(fit.eigenvalues())
                    .limit(MOST_EIGENVALUES)
                    .mapToObj(value -> String.format(Locale.ROOT, "%.4g", value))
                    .collect(joining(
                            ", ",
                            fit.eigenvalues().length == 1 ? "  eigenvalue " : "  eigenvalues ",
                            fit.eigenvalues().length > MOST_EIGENVALUES ? ", ..." : "")));
        }
        if (!fit.classes().isEmpty()) {
            out.println(TextTable.printable("  the classes are " + String.join(", ", fit.classes())));
        }
        printTests(out);
        overlap.ifPresent(value -> out.printf(Locale.ROOT, "Overlap with the truth %.4f%n", value));
        out.printf(
                Locale.ROOT, "Backend %s; read in %.2f s, fitted in %.2f s%n", backend, secondsReading, secondsFitting);
    }

    private void printTests(PrintWriter out) {
        if (!fit.rankTests().isEmpty()) {
            out.println("Are this many directions enough? A small p-value says no.");
            TextTable table = new TextTable("rrrl").row("directions", "statistic", "p-value", "from");
            fit.rankTests()
                    .forEach(test -> table.row(
                            "" + test.rank(),
                            String.format(Locale.ROOT, "%.1f", test.statistic()),
                            test.pValue() < 1e-300 ? "< 1e-300" : String.format(Locale.ROOT, "%.2g", test.pValue()),
                            test.permutations() > 0
                                    ? test.permutations() + " permutations"
                                    : "chi-squared, " + test.freedom().orElse(0) + " df"));
            table.print(out);
        }
    }

    private void printLoadings(PrintWriter out) {
        Matrix directions = fit.directions();
        TextTable table = new TextTable("l" + "r".repeat(fit.rank()))
                .row("predictor", IntStream.rangeClosed(1, fit.rank()).mapToObj(k -> "direction " + k));
        IntStream.range(0, directions.columns())
                .boxed()
                .sorted(Comparator.comparingDouble(j -> -Vectors.norm(directions.column(j))))
                .limit(MOST_LOADINGS)
                .sorted()
                .forEachOrdered(j -> table.row(
                        fit.features().get(j),
                        Arrays.stream(directions.column(j)).mapToObj(FitReport::loading)));
        table.print(out);
        if (directions.columns() > MOST_LOADINGS) {
            out.println("  (the " + MOST_LOADINGS + " largest; --json lists all)");
        }
    }

    /** A tiny loading may belong to a column with large units, so it keeps its digits. */
    private static String loading(double value) {
        return value == 0 ? "0" : String.format(Locale.ROOT, Math.abs(value) < 1e-3 ? "%.1e" : "%.4f", value);
    }

    private static String counted(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
