package io.zonal.cli.report;

import static java.util.stream.Collectors.joining;

import io.zonal.api.spi.Trial;
import io.zonal.cli.output.Figures;
import io.zonal.cli.output.FitReport;
import io.zonal.cli.report.Chart.Point;
import io.zonal.formats.files.StagedFile;
import io.zonal.runner.DegreeEnergy;
import io.zonal.runner.Fit;
import io.zonal.runner.Loadings;
import io.zonal.runner.Preview;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A fit, explained in one page. */
public final class FitPage {
    private static final int CHARTED_LOADINGS = 15;
    private static final int LISTED_LOADINGS = 500;
    private static final double SIGNIFICANT = 0.01;
    private static final double HALF_BAR = 0.35;

    private final FitReport report;
    private final Fit fit;
    private final Page page;

    /** Lays the page out. */
    public FitPage(FitReport report) {
        this.report = report;
        this.fit = report.fit();
        this.page = new Page("What " + fit.target() + " depends on")
                .lead(Stream.concat(Stream.of(report.verdict("")), report.predictor().stream())
                        .collect(joining(" ")))
                .warnings(report.warnings());
        fit.preview().ifPresent(this::addIndices);
        if (fit.rank() > 0) {
            addLoadings();
        }
        if (!fit.spectrum().isEmpty()) {
            addSpectrum();
        }
        if (!fit.trials().isEmpty()) {
            addCandidates();
        }
        page.section("How it was fitted")
                .items(Stream.concat(Stream.of("the estimator was " + fit.estimator()), fit.notes().stream())
                        .toList());
    }

    /** Writes it. */
    public void writeTo(StagedFile file) {
        page.writeTo(file);
    }

    private void addIndices(Preview rows) {
        page.section("The link")
                .text("An index is a weighted sum of the predictors, here in standard deviations. Each dot is a row"
                        + (rows.indices().rows() < fit.rows()
                                ? ", of " + rows.indices().rows() + " drawn at random"
                                : "")
                        + "; far outliers are not shown."
                        + (fit.rank() == 1 && rows.indices().columns() > 1
                                ? " If one index is enough, the colours change only from left to right."
                                : ""))
                .charts(new IndexCharts(fit, rows).all());
    }

    private void addLoadings() {
        page.section("Loadings")
                .text("The weight of each column in each index, per standard deviation, so that sizes can be compared."
                        + (report.columns().predictors().size() > CHARTED_LOADINGS
                                ? " These are the " + CHARTED_LOADINGS + " largest."
                                : "")
                        + (fit.columnLoadings().lower().isPresent() ? " Lines are 95% intervals." : "")
                        + report.columns().legend().map(legend -> " " + legend).orElse(""))
                .charts(IntStream.range(0, fit.rank()).mapToObj(this::loadings).toList())
                .details(
                        "In the table's own units"
                                + (report.columns().predictors().size() > LISTED_LOADINGS
                                        ? ", for the " + LISTED_LOADINGS + " largest"
                                        : ""),
                        report.columns().rows(LISTED_LOADINGS, Integer.MAX_VALUE));
    }

    private Chart loadings(int index) {
        Loadings standard = fit.columnLoadings();
        List<Integer> shown = report.columns().leading(CHARTED_LOADINGS);
        Chart chart = Chart.ofRows(
                "Index " + (index + 1),
                Axis.linear(
                        "loading per standard deviation",
                        DoubleStream.concat(
                                DoubleStream.of(0),
                                Stream.of(Optional.of(standard.values()), standard.lower(), standard.upper())
                                        .flatMap(Optional::stream)
                                        .flatMapToDouble(ends -> Arrays.stream(ends.row(index))))),
                shown.stream().map(j -> fit.columns().get(j).name()).toList());
        for (int k = 0; k < shown.size(); k++) {
            int j = shown.get(k);
            double value = standard.values().get(index, j);
            chart.bar(value < 0 ? Ink.ACCENT : Ink.PLAIN, new Point(0, k - HALF_BAR), new Point(value, k + HALF_BAR));
            if (standard.lower().isPresent()) {
                chart.whisker(
                        new Point(standard.lower().orElseThrow().get(index, j), k),
                        new Point(standard.upper().orElseThrow().get(index, j), k));
            }
        }
        return chart;
    }

    private void addSpectrum() {
        List<DegreeEnergy> spectrum = fit.spectrum();
        Chart chart = Chart.ofRows(
                "Energy by degree",
                Axis.linear(
                        "energy, with two standard errors",
                        spectrum.stream()
                                .flatMapToDouble(degree -> DoubleStream.of(
                                        0,
                                        degree.energy() - 2 * degree.standardError(),
                                        degree.energy() + 2 * degree.standardError()))),
                spectrum.stream()
                        .map(degree -> "degree " + degree.degree() + ", p "
                                + (degree.pValue() < 0.001 ? "< 0.001" : "= " + Figures.pValue(degree.pValue())))
                        .toList());
        for (int k = 0; k < spectrum.size(); k++) {
            DegreeEnergy degree = spectrum.get(k);
            chart.bar(
                            degree.pValue() <= SIGNIFICANT ? Ink.PLAIN : Ink.MUTED,
                            new Point(0, k - HALF_BAR),
                            new Point(degree.energy(), k + HALF_BAR))
                    .whisker(
                            new Point(degree.energy() - 2 * degree.standardError(), k),
                            new Point(degree.energy() + 2 * degree.standardError(), k));
        }
        page.section("Harmonic spectrum")
                .text(
                        "How much polynomials of each degree say about the target. Least squares and SIR see only degree 1, and SAVE and pHd degree 2. Grey bars could be chance.")
                .charts(List.of(chart));
    }

    private void addCandidates() {
        List<Trial> shown = report.leadingTrials().stream()
                .filter(trial -> trial.rank() > 0)
                .toList();
        Chart chart = Chart.ofRows(
                "Gain on held-out rows",
                Axis.linear(
                        "% of the error removed",
                        shown.stream()
                                .flatMapToDouble(trial -> DoubleStream.of(
                                        0,
                                        100 * (trial.gain() - trial.standardError()),
                                        100 * (trial.gain() + trial.standardError())))),
                shown.stream()
                        .map(trial -> trial.estimator().replace(":degree=", " ") + " (" + trial.rank() + ")")
                        .toList());
        for (int k = 0; k < shown.size(); k++) {
            Trial trial = shown.get(k);
            chart.bar(
                            trial.role() == Trial.Role.CHOSEN ? Ink.PLAIN : Ink.MUTED,
                            new Point(0, k - HALF_BAR),
                            new Point(100 * trial.gain(), k + HALF_BAR))
                    .whisker(
                            new Point(100 * (trial.gain() - trial.standardError()), k),
                            new Point(100 * (trial.gain() + trial.standardError()), k));
        }
        page.section("What was compared")
                .text(
                        "Each candidate, with its number of directions, predicted the whole law of the target on rows that it had not seen. "
                                + (fit.rank() > 0 ? "Blue was chosen" : "None did well enough")
                                + "; lines are one standard error.")
                .charts(List.of(chart))
                .details("Every candidate", report.trials(fit.trials()));
    }
}
