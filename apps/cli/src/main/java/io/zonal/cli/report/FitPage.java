package io.zonal.cli.report;

import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import io.zonal.api.spi.Trial;
import io.zonal.cli.output.Bands;
import io.zonal.cli.output.Figures;
import io.zonal.cli.output.FitReport;
import io.zonal.formats.files.StagedFile;
import io.zonal.runner.Fit;
import io.zonal.runner.Loadings;
import io.zonal.runner.Preview;
import io.zonal.tables.source.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A fit, explained in one page. */
public final class FitPage {

    private static final int CHARTED_COLUMNS = 15;
    private static final int LISTED_COLUMNS = 500;
    private static final int OPEN_INDICES = 2;
    private static final double SIGNIFICANT = 0.01;

    private final FitReport report;
    private final Fit fit;
    private final Page page;
    private final List<Figure> figures = new ArrayList<>();

    /** Lays the page out. */
    public FitPage(FitReport report) {
        this.report = report;
        this.fit = report.fit();
        this.page = new Page("What " + fit.target() + " depends on")
                .lead(report.verdict("") + " " + String.join(" ", report.predictor()));
        if (!report.importances().sentences().isEmpty()) {
            page.lead(String.join(" ", report.importances().sentences()));
        }
        page.warnings(report.warnings());
        if (fit.rank() > 0 && !fit.importances().isEmpty()) {
            addImportances();
            addEffects();
        }
        fit.preview().ifPresent(any -> addPanel());
        fit.preview().filter(rows -> rows.heldOutLabels().length > 0).ifPresent(this::addHeldOut);
        fit.preview().ifPresent(this::addPoints);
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

    /** Writes the pages of all targets as one. */
    public static void write(List<FitPage> pages, StagedFile file) {
        file.replaceWith(out -> out.write(html(pages)));
    }

    /** Returns the pages of all targets as one. */
    public static String html(List<FitPage> pages) {
        return pages.stream()
                .map(each -> each.page)
                .reduce(Page::followedBy)
                .orElseThrow()
                .html();
    }

    /** Writes each picture into a folder as SVG and as CSV, in place of earlier ones. It touches none of some files. */
    public static void writeFigures(List<FitPage> pages, Path folder, List<Path> others) {
        new FigureFolder(folder, others)
                .replaceWith(pages.stream().map(page -> page.figures).toList());
    }

    private Page draw(List<Figure> some) {
        figures.addAll(some);
        return page.charts(some.stream().map(Figure::chart).toList());
    }

    private void addImportances() {
        page.section("Which columns matter")
                .text("Importance is " + report.importances().meaning()
                        + ". What columns have in common counts for none of them, and near copies are judged as one set. "
                        + "Blue ones were selected; lines are two standard errors.");
        List<Bar> bars = fit.importances().stream()
                .limit(CHARTED_COLUMNS)
                .map(importance -> new Bar(
                        report.importances().name(importance),
                        100 * importance.value(),
                        Math.max(
                                importance.isSelected() ? 0 : -100,
                                100 * importance.value() - 200 * importance.standardError()),
                        Math.min(100, 100 * importance.value() + 200 * importance.standardError()),
                        importance.isSelected() ? Style.PLAIN : Style.MUTED))
                .toList();
        fit.importances().stream()
                .limit(CHARTED_COLUMNS)
                .filter(importance -> importance.columns().size() > 1)
                .forEach(set -> page.text("One set: " + Names.quoted(set.columns())));
        draw(List.of(Bar.figure(
                        "importance",
                        "Importance",
                        "column",
                        "% of the " + report.importances().loss(),
                        bars)))
                .details(
                        fit.importances().size() > LISTED_COLUMNS
                                ? "The first " + LISTED_COLUMNS + " columns"
                                : "Every column",
                        report.importances().rows(LISTED_COLUMNS));
    }

    private void addEffects() {
        page.section("Which way each column pushes")
                .text(
                        "The mean prediction as one column changes and the others stay as they are; near copies move with it. "
                                + "Bands and lines are about two standard errors. This describes the model, and need not be a cause.");
        draw(new EffectCharts(fit, report.importances()).all());
        if (fit.classes().size() > 2) {
            page.section("What makes each class")
                    .text(
                            "The columns that move the chance of each class most. A blue number raises it as it grows, and an orange one lowers it. A level is set beside the column's lowest.");
            draw(new ClassCharts(fit, report.importances()).all());
        }
        if (!fit.interactions().isEmpty()) {
            page.section("Columns that interact")
                    .text(
                            "The mean prediction as two columns change together, for the pairs whose effects on the score are furthest from adding up. Cells without rows are blank.");
            draw(new PairCharts(fit).all())
                    .details(
                            "Every pair",
                            Stream.concat(
                                            Stream.of(List.of("pair", "share of the score's variance")),
                                            fit.interactions().stream()
                                                    .map(pair -> List.of(
                                                            report.importances().name(pair),
                                                            Figures.fixed(100 * pair.share(), 1) + "%")))
                                    .toList());
        }
    }

    private void addPanel() {
        page.section("Try a row")
                .panel(
                        fit.model().toJson(),
                        fit.importances().stream()
                                .flatMap(importance -> importance.columns().stream())
                                .toList());
    }

    private void addPoints(Preview rows) {
        page.section("The indices")
                .text(
                        "An index adds up the points of a row's columns. These are the columns that add most to each; 'zonal show' prints all. Bands and lines are about two standard errors.");
        for (int a = 0; a < fit.rank(); a++) {
            String name = "Index " + (a + 1);
            List<Figure> some = new PointCharts(rows.curves(), a).all();
            figures.addAll(some);
            page.foldedCharts(
                    name + report.doubt(a).map(doubt -> " is " + doubt).orElse(""),
                    a < OPEN_INDICES,
                    some.stream().map(Figure::chart).toList());
        }
    }

    private void addHeldOut(Preview rows) {
        page.section("How well it predicts")
                .text(rows.heldOutLabels().length + " rows, each predicted by a model that had not seen it. "
                        + "Perfect predictions would lie on the dashed line.");
        draw(new HeldOutCharts(fit, rows.heldOutLabels(), rows.heldOutPredictions()).all());
    }

    private void addIndices(Preview rows) {
        page.section("The link")
                .text("The link turns the indices into the prediction. Each dot is a row"
                        + (rows.indices().rows() < fit.rows()
                                ? ", of " + rows.indices().rows() + " drawn at random"
                                : "")
                        + "; far outliers are not shown."
                        + (fit.rank() > 2 ? " The map holds the other indices at their typical values." : "")
                        + (fit.rank() == 1 && rows.indices().columns() > 1
                                ? " If one index is enough, the colours change only from left to right."
                                : ""));
        draw(new IndexCharts(fit, rows).all());
    }

    private void addLoadings() {
        int predictors = report.columns().predictors().size();
        page.section("Loadings")
                .text("The weight of each column in each index, per standard deviation, so that sizes can be compared."
                        + (predictors > CHARTED_COLUMNS ? " These are the " + CHARTED_COLUMNS + " largest." : "")
                        + (fit.columnLoadings().lower().isPresent() ? " Lines are 95% intervals." : "")
                        + report.columns().legend().map(legend -> " " + legend).orElse("")
                        + (new Bands(fit).all().isEmpty() ? "" : " The bands that weigh most are shaded."));
        boolean hasLongSet = fit.importances().stream()
                .anyMatch(importance -> importance.columns().size() > CHARTED_COLUMNS);
        draw(Stream.concat(
                                IntStream.range(0, fit.rank()).mapToObj(this::loadings),
                                hasLongSet ? Stream.of(profile()) : Stream.empty())
                        .toList())
                .details(
                        "In the table's own units"
                                + (predictors > LISTED_COLUMNS ? ", for the " + LISTED_COLUMNS + " largest" : ""),
                        report.columns().rows(LISTED_COLUMNS, Integer.MAX_VALUE));
    }

    private Figure loadings(int index) {
        Loadings sizes = fit.columnLoadings();
        Matrix values = sizes.values();
        Matrix lower = sizes.lower().orElse(values);
        Matrix upper = sizes.upper().orElse(values);
        List<Bar> bars = report.columns().leading(CHARTED_COLUMNS).stream()
                .map(j -> new Bar(
                        fit.columns().get(j).name(),
                        values.get(index, j),
                        lower.get(index, j),
                        upper.get(index, j),
                        values.get(index, j) < 0 ? Style.ACCENT : Style.PLAIN))
                .toList();
        return Bar.figure(
                "loadings-" + (index + 1), "Index " + (index + 1), "column", "loading per standard deviation", bars);
    }

    /** Many near copies, as in a spectrum, are best read in their order. */
    private Figure profile() {
        Matrix values = fit.columnLoadings().values();
        List<Integer> predictors = report.columns().predictors();
        List<String> indices =
                IntStream.rangeClosed(1, fit.rank()).mapToObj(a -> "index " + a).toList();
        Chart chart = new Chart(
                "All loadings, in the order of the columns",
                Axis.linear("column number", predictors.stream().mapToDouble(j -> j + 1)),
                Axis.linear("loading per standard deviation", Arrays.stream(Doubles.concat(values.toArray()))));
        new Bands(fit)
                .all()
                .forEach(band -> chart.bar(
                        Style.BAND, new Chart.Point(band.first() + 0.5, -1), new Chart.Point(band.last() + 1.5, 1)));
        for (int a = 0; a < fit.rank(); a++) {
            double[] loadings = values.row(a);
            Style style = Style.series(a).unmarked();
            chart.line(
                            style,
                            predictors.stream()
                                    .map(j -> new Chart.Point(j + 1, loadings[j]))
                                    .toList())
                    .key(indices.get(a), style);
        }
        return new Figure(
                "loadings",
                chart,
                Stream.concat(Stream.of("column"), indices.stream()).toList(),
                () -> predictors.stream()
                        .map(j -> Figure.row(List.of(fit.columns().get(j).name()), values.column(j))));
    }

    private void addSpectrum() {
        page.section("Harmonic spectrum")
                .text(
                        "How much polynomials of each degree say about the target. Least squares and SIR see only degree 1, and SAVE and pHd degree 2. Grey bars could be chance.");
        List<Bar> bars = fit.spectrum().stream()
                .map(degree -> Bar.within(
                        "degree " + degree.degree() + ", p "
                                + (degree.pValue() < 0.001 ? "< 0.001" : "= " + Figures.pValue(degree.pValue())),
                        degree.energy(),
                        2 * degree.standardError(),
                        degree.pValue() <= SIGNIFICANT ? Style.PLAIN : Style.MUTED))
                .toList();
        draw(List.of(Bar.figure("spectrum", "Energy by degree", "degree", "energy, with two standard errors", bars)));
    }

    private void addCandidates() {
        page.section("What was compared")
                .text("Each model, with its number of indices, predicted rows that it had not seen. "
                        + (fit.rank() > 0 ? "Blue was chosen" : "None did well enough")
                        + "; lines are one standard error.");
        List<Bar> bars = fit.trials().stream()
                .filter(trial -> trial.rank() > 0)
                .map(trial -> Bar.within(
                        trial.estimator().replace(":degree=", " ") + " (" + trial.rank() + ")",
                        100 * trial.gain(),
                        100 * trial.standardError(),
                        trial.role() == Trial.Role.CHOSEN ? Style.PLAIN : Style.MUTED))
                .toList();
        draw(List.of(Bar.figure(
                        "candidates", "Gain on held-out rows", "candidate", "% of the deviance explained", bars)))
                .details("Every candidate", report.trials());
    }
}
