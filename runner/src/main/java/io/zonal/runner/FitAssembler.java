package io.zonal.runner;

import io.zonal.api.Matrix;
import io.zonal.api.Notice;
import io.zonal.api.core.Core;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.RankTest;
import io.zonal.diagnostics.Bootstrap;
import io.zonal.diagnostics.DataSpectrum;
import io.zonal.diagnostics.PlottedRows;
import io.zonal.diagnostics.columns.IndexCurves;
import io.zonal.diagnostics.columns.TracedRows;
import io.zonal.model.FittedModel;
import io.zonal.model.Forecaster;
import io.zonal.model.ModelFacts;
import io.zonal.model.Provenance;
import io.zonal.model.Scorecards;
import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.coding.CodedTable;
import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.ColumnCoding;
import io.zonal.tables.coding.ColumnFindings;
import io.zonal.tables.coding.ColumnRanges;
import io.zonal.tables.coding.OffsetCoding;
import io.zonal.tables.scaling.Scaling;
import io.zonal.tables.scaling.Units;
import io.zonal.toolkit.Ellipticity;
import io.zonal.training.Calibrator;
import io.zonal.training.Choice;
import io.zonal.training.Envelopes;
import io.zonal.validation.HeldOutRows;
import io.zonal.validation.TestedModel;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/** Turns what was found into the {@link Fit} of one target: its loadings, intervals, tests of columns, warnings and model. */
final class FitAssembler {
    private final Fitter.Found found;
    private final Fitter.Solved solved;
    private final Method method;
    private final FitOptions options;
    private final Core core;
    private final Problem problem;
    private final RowStep dependence;
    private final CodedTable table;
    private final Optional<TestedModel> tested;

    /** The model's choice, if its indices are not the directions of the estimator. */
    private final Optional<Choice> own;

    /** The coding in which the directions are loadings. The model tells all levels apart, where estimators pool the rare ones. */
    private final Coding shown;

    private final Units units;
    private final FitDoubts doubts;
    private final Optional<Calibrator.Result> errors;

    /** A model, with the rows at which it is compared with those of its folds. */
    private record Traced(TestedModel tested, TracedRows rows, IndexCurves curves) {
        static Traced of(TestedModel tested, Coding coding) {
            TracedRows rows = new TracedRows(tested);
            return new Traced(tested, rows, new IndexCurves(rows, coding));
        }
    }

    FitAssembler(Fitter.Found found, int target, Method method, FitOptions options, Core core) {
        this.found = found;
        this.solved = found.targets().get(target);
        this.method = method;
        this.options = options;
        this.core = core;
        this.doubts = new FitDoubts(found, target, method, options);
        this.problem = solved.problem();
        this.dependence = solved.rows().dependence();
        this.table = dependence.rows().table();
        this.tested = found.model().map(model -> model.choice().byTarget().get(target));
        this.own = found.model().map(Fitter.Modelled::choice).filter(choice -> !choice.isAlong());
        this.errors = tested.filter(any -> options.wantsModel())
                .flatMap(model -> model.held().map(held -> {
                    ModelStep step = found.model().orElseThrow().step();
                    return new Calibrator(model, held)
                            .calibrate(
                                    step.rows.folds(),
                                    step.variablesBeside(model.model().indices()),
                                    step::horizon,
                                    options.seed(),
                                    core);
                }));
        Coding told = own.isPresent() ? table.coding().unpooled() : table.coding();
        this.shown =
                tested.map(model -> told.withLevelsOf(predictor(model)::reads)).orElse(told);
        Matrix moments = found.directions()
                .scaling()
                .moments()
                .orElseGet(() -> core.moments()
                        .ofEachPredictor(
                                dependence.rows().head(), table.coding().width()));
        this.units = new Units(
                shown,
                table.coding(),
                own.isPresent() ? found.model().orElseThrow().step().withoutFarCells(moments) : moments);
    }

    private Forecaster predictor(TestedModel model) {
        return new Forecaster.OfIndices(model.model(), errors.map(Calibrator.Result::scale));
    }

    Fit assemble() {
        Matrix directions = directions(shown);
        Matrix ofInputs = directions(table.coding());
        ColumnFindings columns =
                new ColumnFindings(table, found.directions().scaling().dropped(), shown, own.isEmpty());
        DirectionViews views = DirectionViews.of(
                directions, bootstrap(own.isPresent() ? directions : ofInputs), units, shown, columns.columns());
        checkShape();
        Optional<Traced> traced = tested.map(model -> Traced.of(model, table.coding()));
        Optional<Traced> wanted = traced.filter(any -> options.wantsModel());
        Fit.Findings findings = new Fit.Findings(
                views,
                spectrum(),
                traced.map(model -> describe(model, columns, views)),
                wanted.map(model -> model(model.tested, views.raw().values(), model.curves.agreements())),
                wanted.filter(any -> directions.rows() > 0).map(model -> preview(model, ofInputs)),
                trace(),
                options.falseDiscoveryRate());
        Estimate noted = noted();
        // The tests may add to the warnings.
        List<RankTest> tests = solved.estimate().rankTests();
        List<Notice> notices = Stream.of(
                        table.notices(),
                        columns.notices(),
                        dependence.warnings(),
                        doubts.notices(ofInputs),
                        solved.rows().warnings().stream().map(Notice::new).toList())
                .flatMap(List::stream)
                .toList();
        return new Fit(
                method.estimator.toString(),
                solved.time(),
                table,
                shown.features(),
                findings,
                noted.withRankTests(() -> tests),
                notices);
    }

    /** Returns the straight part of each index of the model, or else the estimator's directions, as loadings of some inputs. */
    private Matrix directions(Coding coding) {
        Scaling scaling = found.directions().scaling();
        Matrix estimated = scaling.toInputs(found.directions().directions());
        return own.map(choice -> choice.indices().straightParts(coding))
                .orElseGet(() -> coding.narrowed(signs(estimated).times(estimated), table.coding()));
    }

    /** A model may have turned the estimator's directions. */
    private Matrix signs(Matrix estimated) {
        return found.model()
                .map(model ->
                        model.choice().indices().straightParts(table.coding()).times(estimated.transpose()))
                .map(products -> Matrix.of(
                        products.rows(), products.rows(), (a, b) -> a != b ? 0 : products.get(a, a) < 0 ? -1 : 1))
                .orElseGet(() -> units.signs(estimated));
    }

    private Estimate noted() {
        Estimate estimate = own.filter(choice -> choice.indices().rank() > 0)
                .map(choice -> Estimate.of(solved.estimate().subspace())
                        .withTrials(solved.estimate().trials()))
                .orElse(solved.estimate());
        List<String> notes = Stream.of(
                        found.model().flatMap(model -> model.choice().note()),
                        Optional.of(solved.rows().scaling().note()).filter(any -> own.isEmpty()),
                        found.model().flatMap(model -> model.step().note()),
                        dependence.note(),
                        found.model()
                                .flatMap(model -> model.step()
                                        .clock
                                        .map(clock -> clock.note(model.choice().indices()))))
                .flatMap(Optional::stream)
                .toList();
        for (String note : notes) {
            estimate = estimate.withNote(note);
        }
        return estimate;
    }

    private Fit.ModelFindings describe(Traced traced, ColumnFindings columns, DirectionViews views) {
        TestedModel model = traced.tested;
        Coding coding = table.coding();
        return new Fit.ModelFindings(
                model.held().map(HeldOutRows::scores),
                model.linearScores(),
                Family.valueOf(model.model().family().name()),
                model.model().indices().curvedColumns(coding),
                options.wantsImportances()
                        ? new ColumnStep(problem, coding, options, core)
                                .run(model, traced.rows, columns.columns(), views)
                        : ColumnStep.Result.NONE,
                traced.curves.agreements(),
                options.monotone(),
                found.model().orElseThrow().choice().trials());
    }

    private void checkShape() {
        if (!method.proposesStarts()
                && options.wantsChecks()
                && (options.wantsModel()
                        || options.spectrum().orElse(0) > 0
                        || problem.samples().rows() <= RowStep.ALWAYS_INSPECTED)
                && Ellipticity.isFar(problem, core)) {
            problem.warn(
                    "the predictors are far from elliptical, which biases the harmonic and classical estimators unless they are refined, and blurs the spectrum");
        }
    }

    /** Returns the replicates as loadings of the coding that is shown. */
    private Optional<Bootstrap.Replicates> bootstrap(Matrix directions) {
        int rank = directions.rows();
        if (options.bootstrap() == 0 || rank == 0 || rank >= problem.samples().dimension()) {
            return Optional.empty();
        }
        Scaling scaling = solved.rows().scaling();
        Bootstrap bootstrap = new Bootstrap(
                method.estimator,
                problem.withRank(rank),
                scaling.map().mixingMatrix().isPresent(),
                core);
        if (own.isEmpty()) {
            return bootstrap
                    .run(scaling.toSamples(directions), options.bootstrap())
                    .map(halves -> halves.in(loadings -> shown.narrowed(scaling.toInputs(loadings), table.coding())));
        }
        LongFunction<Scorecards> refit = own.get().refit();
        return bootstrap
                .run(
                        units.perDeviation(directions, 1),
                        options.bootstrap(),
                        seed -> units.perDeviation(refit.apply(seed).straightParts(shown), 1))
                .map(halves -> halves.in(loadings -> units.perDeviation(loadings, -1)));
    }

    /** Unless it was asked for, it is left out where the predictors are so far from spherical that it would mean little. */
    private List<DegreeEnergy> spectrum() {
        int degree = method.spectrumDegree();
        return degree == 0 || (options.spectrum().isEmpty() && Ellipticity.isFar(problem, core))
                ? List.of()
                : new DataSpectrum(problem, core)
                        .upTo(degree).stream().map(DegreeEnergy::new).toList();
    }

    private Matrix trace() {
        Estimate estimate = solved.estimate();
        return Matrix.ofRows(estimate.path().stream()
                .filter(any -> own.isEmpty())
                .map(step -> core.algebra().cosines(step, estimate.subspace()))
                .toArray(double[][]::new));
    }

    private Preview preview(Traced traced, Matrix directions) {
        TestedModel model = traced.tested;
        Matrix unrelated = PlottedRows.unrelatedTo(solved.rows().scaling().toSamples(directions), options.seed());
        return new Preview(
                model.model(),
                PlottedRows.of(
                        model, table.coding(), found.directions().scaling().toInputs(unrelated)),
                model.held(),
                traced.curves.leading(Preview.MOST_CURVES, core));
    }

    private Model model(TestedModel model, Matrix directions, List<Double> agreements) {
        CodedTable head = dependence.rows().start();
        ModelStep step = found.model().orElseThrow().step();
        Provenance provenance = new Provenance(
                "zonal " + Zonal.version(),
                options.toString(),
                options.seed(),
                problem.samples().rows(),
                HexFormat.of().toHexDigits(core.moments().fingerprint(head.values())));
        List<ColumnCoding> columns = new ArrayList<>(shown.columns());
        Matrix ranges = new ColumnRanges(columns.size()).of(head.values());
        table.nameOf(Role.EXPOSURE).ifPresent(name -> columns.add(new OffsetCoding(name, true)));
        table.nameOf(Role.OFFSET).ifPresent(name -> columns.add(new OffsetCoding(name, false)));
        return new Model(new FittedModel(
                new FittedModel.Description(
                        provenance,
                        table.target(),
                        table.classes(),
                        directions,
                        model.held().map(held -> held.scores().quality()).orElse(OptionalDouble.empty())),
                step.readingAsFitted(shown.withColumns(columns), ranges),
                predictor(model),
                errors.map(Calibrator.Result::calibration),
                Optional.of(new ModelFacts(
                        options.monotone(),
                        agreements,
                        model.deviation(),
                        model.steepest(),
                        Envelopes.of(model.rows(), model.model(), table.coding(), core)))));
    }
}
