package io.zonal.cli.output;

import static java.util.stream.Collectors.joining;

import io.zonal.runner.Fit;
import io.zonal.runner.Loadings;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** A fit, for a terminal. Without its details it fills about one screen. */
public record FitText(FitReport report, boolean hasDetails, PrintWriter out) {
    /** With more predictors than this, only the largest loadings are listed. */
    private static final int MOST_LOADINGS = 20;

    private static final int MOST_IMPORTANCES = 10;
    private static final int MOST_LEVELS = 3;

    private static final int MOST_EIGENVALUES = 8;

    private static final int MOST_OF_INDEX = 5;
    private static final int MOST_INDICES = 3;

    /** Prints the verdict, the columns that matter, the indices, and then any details. */
    public void print(boolean targetByDefault) {
        printFindings(targetByDefault ? " (the last column)" : "");
        printIndices(report.fit());
        if (hasDetails) {
            printTrials(report.fit());
            printSpectrum(report.fit());
            printTests(report.fit());
        }
        printEnd();
    }

    /** Prints the findings for each of several targets, and then the directions that they share. */
    public static void printAll(List<FitReport> reports, boolean hasDetails, PrintWriter out) {
        FitText first = new FitText(reports.get(0), hasDetails, out);
        for (FitReport report : reports) {
            new FitText(report, hasDetails, out).printFindings("");
            out.println();
        }
        if (first.report.fit().rank() > 0) {
            out.println("The " + reports.size() + " targets share the directions.");
        }
        first.printIndices(first.report.fit());
        if (hasDetails) {
            first.printTrials(first.report.fit());
        }
        first.printEnd();
    }

    /** The loadings are the answer where there is no other, or their intervals were asked for. */
    private void printIndices(Fit fit) {
        if (hasDetails
                || fit.importances().isEmpty()
                || fit.standardisedLoadings().lower().isPresent()) {
            printLoadings(fit);
        } else if (fit.rank() > 0) {
            out.printf("%nThe largest loadings, per standard deviation%n");
            IntStream.range(0, Math.min(MOST_INDICES, fit.rank()))
                    .forEach(a -> out.println(TextTable.printable(
                            "  index " + (a + 1) + ": " + report.columns().largest(a, MOST_OF_INDEX))));
            if (fit.rank() > MOST_INDICES) {
                out.println("  (the first " + MOST_INDICES + " of " + fit.rank() + " indices)");
            }
        }
        List<String> unstable = IntStream.range(0, fit.rank())
                .filter(a -> report.doubt(a).isPresent())
                .mapToObj(a -> Integer.toString(a + 1))
                .toList();
        if (!unstable.isEmpty()) {
            out.println("  Unstable, as fits to other rows do not agree on "
                    + (unstable.size() == 1 ? "it: index " : "them: indices ") + Figures.listed(unstable) + ".");
        }
    }

    private void printFindings(String aside) {
        report.findings(aside).forEach(out::println);
        printImportances(report.fit());
    }

    private void printEnd() {
        if (hasDetails) {
            printNotes(report.fit());
        } else {
            out.println();
        }
        report.overlap().ifPresent(value -> out.println("Overlap with the truth " + Figures.fixed(value, 4)));
        out.printf(
                Locale.ROOT,
                "Backend %s; read in %.2f s, fitted in %.2f s%s%n",
                report.backend(),
                report.secondsReading(),
                report.secondsFitting(),
                hasDetails ? "" : "; --details says how");
    }

    private void printImportances(Fit fit) {
        if (fit.rank() == 0 || fit.importances().isEmpty()) {
            return;
        }
        out.printf("%nImportance: %s%n", report.importances().meaning());
        TextTable table = new TextTable("lrrll");
        report.importances()
                .rows(MOST_IMPORTANCES)
                .forEach(row -> table.row(row.get(0), row.stream().skip(1)));
        table.print(out);
        if (fit.importances().size() > MOST_IMPORTANCES) {
            out.println("  (the first " + MOST_IMPORTANCES + " of "
                    + fit.importances().size() + "; --json lists all)");
        }
        report.importances().legend(MOST_IMPORTANCES).ifPresent(legend -> out.println("  " + legend));
    }

    private void printLoadings(Fit fit) {
        if (fit.rank() == 0) {
            return;
        }
        Loadings standard = fit.standardisedLoadings();
        out.printf(
                "%nLoadings, in the table's own units and per standard deviation%s%n",
                standard.lower().isPresent() ? ", with 95% intervals" : "");
        TextTable.of(report.columns().rows(MOST_LOADINGS, MOST_LEVELS)).print(out);
        if (report.columns().predictors().size() > MOST_LOADINGS) {
            out.println("  (the " + MOST_LOADINGS + " largest; --json lists all)");
        }
        report.columns().legend().ifPresent(legend -> out.println("  " + legend));
        if (!fit.curvedColumns().isEmpty()) {
            out.println("  Of a curved column, the loading is the straight part.");
        }
    }

    private void printTrials(Fit fit) {
        if (fit.trials().isEmpty()) {
            return;
        }
        out.printf("%nOn held-out rows; the gain is the share of the deviance that a model explains%n");
        TextTable.of(report.trials()).print(out);
    }

    private void printSpectrum(Fit fit) {
        if (!fit.spectrum().isEmpty()) {
            out.printf("%nHarmonic spectrum%n");
            TextTable table = new TextTable("rrrl").row("degree", "energy", "p-value", "");
            fit.spectrum()
                    .forEach(degree -> table.row(
                            "" + degree.degree(),
                            Figures.fixed(degree.energy(), 3) + " +- " + Figures.fixed(degree.standardError(), 3),
                            Figures.pValue(degree.pValue()),
                            degree.rows() < fit.rows() ? "from " + degree.rows() + " rows" : ""));
            table.print(out);
        }
    }

    private void printTests(Fit fit) {
        if (!fit.rankTests().isEmpty()) {
            out.printf("%nAre this many directions enough? A small p-value says no.%n");
            TextTable table = new TextTable("rrrl").row("directions", "statistic", "p-value", "from");
            fit.rankTests()
                    .forEach(test -> table.row(
                            "" + test.rank(),
                            Figures.fixed(test.statistic(), 1),
                            Figures.pValue(test.pValue()),
                            test.permutations() > 0
                                    ? test.permutations() + " permutations"
                                    : "chi-squared, " + test.freedom().orElse(0) + " df"));
            table.print(out);
        }
    }

    private void printNotes(Fit fit) {
        out.printf("%nEstimator %s%n", TextTable.printable(fit.estimator()));
        fit.notes().forEach(note -> out.println("  " + TextTable.printable(note)));
        double[] eigenvalues = fit.eigenvalues();
        if (eigenvalues.length > 0) {
            out.println(Arrays.stream(eigenvalues)
                    .limit(MOST_EIGENVALUES)
                    .mapToObj(value -> String.format(Locale.ROOT, "%.4g", value))
                    .collect(joining(
                            ", ",
                            eigenvalues.length == 1 ? "  eigenvalue " : "  eigenvalues ",
                            eigenvalues.length > MOST_EIGENVALUES ? ", ..." : "")));
        }
        if (!fit.classes().isEmpty()) {
            out.println(TextTable.printable("  the classes are " + String.join(", ", fit.classes())));
        }
    }
}
