package io.zonal.cli;

import io.zonal.api.BadInputException;
import io.zonal.api.spi.Effort;
import io.zonal.cli.output.FitReport;
import io.zonal.cli.output.FitText;
import io.zonal.cli.output.ProgressLine;
import io.zonal.cli.report.FitPage;
import io.zonal.formats.files.StagedFile;
import io.zonal.formats.files.WholeFiles;
import io.zonal.runner.Curves;
import io.zonal.runner.Family;
import io.zonal.runner.Fit;
import io.zonal.runner.FitOptions;
import io.zonal.runner.Model;
import io.zonal.runner.Simulation;
import io.zonal.runner.Zonal;
import io.zonal.tables.Missing;
import io.zonal.tables.TrainingData;
import io.zonal.tables.Whitening;
import java.io.File;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "fit", description = "Find the directions that a table's target depends on.")
final class FitCommand extends ZonalCommand {

    private static final int REPORTED_DEGREES = 4;
    private static final int SMALL_FILE = 100_000;

    @Parameters(
            paramLabel = "FILE",
            arity = "0..1",
            description =
                    "Delimited text, .xlsx, .npy, .npz, or Parquet in a file or folder; gzipped or not. A - is standard input.")
    private @Nullable String file;

    @Mixin
    private RoleFlags roles = new RoleFlags();

    @Mixin
    private FormatFlags format = new FormatFlags();

    @Option(
            names = "--missing",
            order = 5,
            paramLabel = "fill|drop",
            description = "What to do with a row that lacks a predictor. Default: fill for auto, otherwise drop.")
    private @Nullable Missing missing;

    @Option(
            names = "--labels",
            order = 56,
            paramLabel = "Y.npy",
            description = "The target, if FILE is an array of the predictors alone.")
    private @Nullable Path labels;

    @Option(
            names = "--estimator",
            paramLabel = "SPEC",
            description = "Such as unfolding:degree=4, or a chain joined by +; see 'zonal plugins'. Default: auto.")
    private @Nullable String estimator;

    @Option(
            names = "--rank",
            paramLabel = "R|auto",
            description =
                    "The number of directions. Default: auto, but 1 for a named estimator, and a known link's own.")
    private @Nullable String rank;

    @Option(
            names = "--model",
            paramLabel = "OUT.json",
            description = "Save a model for 'zonal predict', 'show' and 'export'.")
    private @Nullable Path model;

    @Option(names = "--report", paramLabel = "OUT.html", description = "Explain the fit in one page, with pictures.")
    private @Nullable Path page;

    @Option(names = "--details", description = "Also print all loadings, the candidates, the spectrum and the notes.")
    private boolean details;

    @Option(
            names = "--figures",
            paramLabel = "DIR",
            description = "Write each picture of that page as SVG, with its numbers as CSV.")
    private @Nullable Path figures;

    @Option(
            names = "--fdr",
            paramLabel = "Q",
            description = "The false discovery rate among the columns that are selected. Default: 0.1.")
    private @Nullable Double falseDiscoveryRate;

    @Option(
            names = "--independent",
            order = 9,
            description = "Take the rows as independent, even if they look like replicates or a series.")
    private boolean independent;

    @Option(
            names = "--effort",
            order = 9,
            paramLabel = "quick|normal|thorough",
            description = "How much time auto may spend on costly candidates. Default: normal.")
    private Effort effort = Effort.NORMAL;

    @Option(
            names = "--curves",
            paramLabel = "auto|on|off",
            description =
                    "Whether the model bends each numeric column by a curve. Default: auto, but off for a named estimator.")
    private @Nullable Curves curves;

    @Option(
            names = "--monotone",
            paramLabel = "COL:up|down,...",
            description = "Hold the prediction to one way as each of these columns grows, for every possible row.")
    private List<String> monotone = new ArrayList<>();

    @Option(
            names = "--positive",
            paramLabel = "CLASS",
            description =
                    "Which of two classes is the event, whose chance the model speaks of. Default: the second, when sorted.")
    private @Nullable String positive;

    @Option(
            names = "--family",
            paramLabel = "NAME",
            description =
                    "The law of the target: auto, gaussian, binomial, multinomial, poisson, tweedie or gamma. Default: auto.")
    private Family family = Family.AUTO;

    @Option(
            names = "--bootstrap",
            paramLabel = "N",
            description = "Give 95%% intervals for the loadings, from N further fits.")
    private int bootstrap;

    @Option(
            names = "--spectrum",
            paramLabel = "L",
            description =
                    "Estimate the harmonic spectrum up to this degree. Default: 4 for auto on predictors that look elliptical, and for a named estimator's report.")
    private @Nullable Integer spectrum;

    @Option(names = "--link", paramLabel = "SPEC", description = "The link, if it is known; see 'zonal plan'.")
    private @Nullable String link;

    @Option(
            names = "--inputs",
            paramLabel = "SPEC",
            description = "With --link, the law of the predictors. Default: gaussian, unless all rows have one length.")
    private @Nullable String inputs;

    @Option(
            names = "--dim",
            paramLabel = "D",
            description = "Instead of FILE, fit a simulated stream with D predictors.")
    private @Nullable Integer dimension;

    @Option(names = "--samples", paramLabel = "M", description = "The number of rows in that stream.")
    private @Nullable Long samples;

    @Option(
            names = "--transform",
            paramLabel = "SPEC",
            description =
                    "The function of the target that harmonic estimators use. Default: learned, or optimal with --link.")
    private @Nullable String transform;

    @Option(
            names = "--whiten",
            paramLabel = "auto|on|off",
            description = "Whether to centre and decorrelate the predictors first. Default: auto.")
    private Whitening whiten = Whitening.AUTO;

    /** A named estimator is done with a small file before the kernels could be compiled. */
    @Override
    void configure(Zonal.Builder builder) {
        boolean small = file != null && new File(file).isFile() && new File(file).length() < SMALL_FILE;
        builder.warmUp(estimator == null || !small);
    }

    @Override
    void run(Zonal zonal, PrintWriter out) {
        FitOptions options = options();
        // Several targets may share more directions than the estimator finds for one.
        zonal.check(roles.mayNameSeveralTargets() ? options.withRank(1) : options);
        Path input = file == null ? null : Path.of(file);
        Optional<StagedFile> modelFile = Optional.ofNullable(model)
                .map(path -> StagedFile.apartFrom(
                        path, Stream.of(input, labels).filter(Objects::nonNull).toList()));
        Optional<StagedFile> pageFile = Optional.ofNullable(page)
                .map(path -> StagedFile.apartFrom(
                        path,
                        Stream.of(input, labels, model).filter(Objects::nonNull).toList()));
        Optional.ofNullable(figures).ifPresent(WholeFiles::createFolder);
        List<FitReport> reports = fit(zonal, options);
        if (hasPictures()) {
            List<FitPage> pages = reports.stream().map(FitPage::new).toList();
            pageFile.ifPresent(staged -> FitPage.write(pages, staged));
            Optional.ofNullable(figures)
                    .ifPresent(folder -> FitPage.writeFigures(
                            pages,
                            folder,
                            Stream.of(input, labels, model, page)
                                    .filter(Objects::nonNull)
                                    .toList()));
        }
        modelFile.ifPresent(staged -> staged.replaceWith(writer -> writer.write(Model.toJson(
                reports.stream().map(report -> report.fit().model()).toList()))));
        FitReport.warnings(reports).forEach(this::warn);
        if (json) {
            FitReport.printJson(reports, ManagementFactory.getRuntimeMXBean().getUptime() / 1e3, out);
        } else if (reports.size() > 1) {
            FitText.printAll(reports, hasDetails(), out);
        } else {
            new FitText(reports.get(0), hasDetails(), out)
                    .print(file != null && labels == null && !roles.namesTarget());
        }
    }

    private List<FitReport> fit(Zonal zonal, FitOptions options) {
        try (ProgressLine progress = progressLine()) {
            progress.show("reading");
            FitOptions followed = options.withProgress(progress::show);
            return file != null && dimension == null && samples == null
                    ? fitFile(file, zonal, followed)
                    : List.of(fitStream(zonal, followed));
        }
    }

    private List<FitReport> fitFile(String name, Zonal zonal, FitOptions options) {
        long start = System.nanoTime();
        TrainingData data = platform().read(name, Optional.ofNullable(labels), format, roles);
        double reading = secondsSince(start);
        List<Fit> fits = zonal.fitTogether(data, options);
        double fitting = secondsSince(start) - reading;
        return fits.stream()
                .map(fit ->
                        new FitReport(fit, OptionalDouble.empty(), platform().backend(zonal), reading, fitting))
                .toList();
    }

    private FitReport fitStream(Zonal zonal, FitOptions options) {
        if (file != null || roles.isUsed() || labels != null || link == null || dimension == null || samples == null) {
            throw new BadInputException("give either a FILE, or --link, --dim and --samples for a simulated stream");
        }
        format.requireUnused("a simulated stream");
        long start = System.nanoTime();
        Simulation stream = zonal.simulate(link, inputs == null ? "gaussian" : inputs, dimension, samples, seed);
        double reading = secondsSince(start);
        Fit fit = zonal.fit(stream, options);
        OptionalDouble overlap = OptionalDouble.of(zonal.overlap(stream.directions(), fit.directions()));
        return new FitReport(fit, overlap, zonal.backend(), reading, secondsSince(start) - reading);
    }

    /** Whoever names an estimator, or asks for the spectrum, has come for those. */
    private boolean hasDetails() {
        return details || spectrum != null || (estimator != null && !estimator.startsWith("auto"));
    }

    private boolean hasPictures() {
        return page != null || figures != null;
    }

    private FitOptions options() {
        FitOptions options = FitOptions.defaults()
                .withWhitening(whiten)
                .withSeed(seed)
                .withModel(model != null
                        || hasPictures()
                        || falseDiscoveryRate != null
                        || curves != null
                        || family != Family.AUTO)
                .withImportances(true)
                .withFamily(family)
                .withEffort(effort)
                .withIndependentRows(independent)
                .withBootstrap(bootstrap);
        options = rank == null ? options : withRank(options, rank);

        options = hasPictures() && estimator != null ? options.withSpectrum(REPORTED_DEGREES) : options;
        options = falseDiscoveryRate == null ? options : options.withFalseDiscoveryRate(falseDiscoveryRate);
        options = spectrum == null ? options : options.withSpectrum(spectrum);
        options = missing == null ? options : options.withMissing(missing);
        options = curves == null ? options : options.withCurves(curves);
        options = positive == null ? options : options.withPositive(positive);
        for (String list : monotone) {
            options = options.withMonotone(list);
        }
        options = estimator == null ? options : options.withEstimator(estimator);
        options = link == null ? options : options.withLink(link);
        options = inputs == null ? options : options.withInputs(inputs);
        return transform == null ? options : options.withTransformation(transform);
    }

    private static FitOptions withRank(FitOptions options, String rank) {
        if (!rank.matches("auto|-?\\d{1,9}")) {
            throw new BadInputException("the rank must be auto or a whole number, not '" + rank + "'");
        }
        return rank.equals("auto") ? options.withChosenRank() : options.withRank(Integer.parseInt(rank));
    }
}
