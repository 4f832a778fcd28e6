package io.zonal.runner;

import io.zonal.api.Matrix;
import io.zonal.api.Notice;
import io.zonal.api.core.Core;
import io.zonal.api.core.RawSample;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.RankTest;
import io.zonal.api.spi.Trial;
import io.zonal.diagnostics.Bootstrap;
import io.zonal.diagnostics.DataSpectrum;
import io.zonal.diagnostics.NearCopies;
import io.zonal.diagnostics.PlottedRows;
import io.zonal.diagnostics.rows.SteeringRows;
import io.zonal.diagnostics.rows.SuspectCells;
import io.zonal.model.FittedModel;
import io.zonal.model.Provenance;
import io.zonal.model.Sums;
import io.zonal.model.penalised.Calibrator;
import io.zonal.model.penalised.InputGroup;
import io.zonal.model.penalised.Outcome;
import io.zonal.model.penalised.Scores;
import io.zonal.tables.coding.CodedTable;
import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.ColumnFindings;
import io.zonal.tables.coding.InputRanges;
import io.zonal.tables.scaling.Scaling;
import io.zonal.tables.scaling.Units;
import io.zonal.toolkit.Ellipticity;
import java.time.Duration;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * Turns an estimate into a {@link Fit}: the predictor, loadings, intervals, warnings and the spectrum.
 *
 * @param problem the problem that was solved, at the rank that was found, on all rows or the start of a stream
 */
record FitAssembler(Problem problem, RowStep dependence, Method method, FitOptions options, Core core) {

    /** Takes the warnings as a collection that the problem still adds to. */
    Fit assemble(
            Estimate estimate, Scaling first, NearCopies.Result pruned, Duration time, Collection<String> warnings) {
        FitRows rows = dependence.rows();
        CodedTable table = rows.table();

        Scaling scaling = pruned.scaling();
        PredictorStep step = new PredictorStep(problem, rows, options, core);
        // The predictor shares the folds of the estimator's samples, which came from the first scaling.
        Optional<RawSample> sample = options.wantsModel() || !estimate.trials().isEmpty()
                ? Optional.of(rows.draw(first, options.seed(), core))
                : Optional.empty();
        Optional<Outcome> outcome = sample.map(drawn -> step.run(drawn, estimate, pruned));
        outcome.ifPresent(found -> found.warnings().forEach(problem::warn));
        Units units = new Units(
                table.coding(),
                scaling.moments()
                        .orElseGet(() -> core.moments()
                                .ofEachPredictor(rows.head(), table.coding().width())));
        Sums unsigned = outcome.flatMap(Outcome::own)
                .map(Outcome.Own::indices)
                .orElseGet(() -> Sums.straight(scaling.toInputs(pruned.directions())));
        Sums indices = unsigned.combined(units.signs(unsigned.axes()));
        Matrix amongSamples = first.toSamples(indices.axes());
        if (estimate.highestRankOfModel().isEmpty()) {
            checkShape();
        }
        ColumnFindings columns = new ColumnFindings(table, scaling.dropped());
        DirectionViews directions = DirectionViews.of(
                indices.axes(),
                bootstrap(amongSamples, first, outcome),
                units,
                scaling,
                table.coding(),
                columns.columns());
        Optional<Outcome> forModel = outcome.filter(any -> options.wantsModel());
        Fit.Findings findings = new Fit.Findings(
                directions,
                spectrum(),
                outcome.map(found -> describe(found, columns, directions)),
                forModel.map(found -> model(found, step.groups(scaling), units, indices.axes())),
                forModel.filter(any -> indices.count() > 0)
                        .map(found -> new Preview(
                                PlottedRows.of(
                                        sample.orElseThrow(),
                                        indices.followedBy(Sums.straight(scaling.toInputs(
                                                PlottedRows.unrelatedTo(amongSamples, options.seed())))),
                                        found.model()),
                                found.held())),
                trace(estimate),
                options.falseDiscoveryRate());
        Estimate noted = outcome.map(found -> withPredictor(estimate, found, sample.orElseThrow()))
                .orElse(estimate);
        // The tests may add to the warnings.
        List<RankTest> tests = estimate.rankTests();
        List<Notice> ofRows = tests.isEmpty()
                ? dependence.warnings()
                : dependence.warningsOfTests(method.testsOnRows(), options, core);
        return new Fit(
                method.estimator.toString(),
                time,
                table,
                findings,
                dependence.note().map(noted::withNote).orElse(noted).withRankTests(() -> tests),
                Stream.of(
                                table.notices(),
                                columns.notices(),
                                ofRows,
                                suspectRows(outcome, indices.axes()),
                                warnings.stream().map(Notice::new).toList())
                        .flatMap(List::stream)
                        .toList());
    }

    private Fit.PredictorFindings describe(Outcome outcome, ColumnFindings columns, DirectionViews directions) {
        Coding coding = dependence.rows().table().coding();
        return new Fit.PredictorFindings(
                outcome.scores(),
                outcome.linearScores(),
                Family.valueOf(outcome.model().family().name()),
                FittedModel.curvedColumns(outcome.model(), coding),
                new ColumnStep(problem, coding, options, core).run(outcome, columns.columns(), directions));
    }

    private List<Notice> suspectRows(Optional<Outcome> outcome, Matrix directions) {
        CodedTable table = dependence.rows().table();
        return Stream.concat(
                        dependence.sample().filter(any -> options.wantsChecks()).stream()
                                .flatMap(sample -> Stream.concat(
                                        new SuspectCells(sample, table, outcome).notices().stream(),
                                        new SteeringRows(sample, table).notices(directions).stream())),
                        outcome.flatMap(found -> SteeringRows.ofWild(found.wild(), table.places())).stream())
                .toList();
    }

    /** The trial that was chosen gets the predictor's score, or yields to the predictor's own. */
    private Estimate withPredictor(Estimate estimate, Outcome outcome, RawSample sample) {
        boolean yields = outcome.own().isPresent();
        Stream<Trial> earlier = estimate.trials().stream()
                .map(trial -> trial.role() != Trial.Role.CHOSEN
                        ? trial
                        : new Trial(
                                trial.estimator(),
                                trial.rank(),
                                trial.gain(),
                                trial.standardError(),
                                outcome.scores()
                                        .filter(any -> !yields)
                                        .map(Scores::quality)
                                        .orElse(trial.quality()),
                                yields ? Trial.Role.RIVAL : Trial.Role.CHOSEN));
        Estimate result = (yields ? estimate.withEigenvalues() : estimate)
                .withTrials(Stream.concat(earlier, outcome.own().map(Outcome.Own::trial).stream())
                        .toList());
        for (String note : outcome.notes()) {
            result = result.withNote(note);
        }
        return sample.rows() < dependence.rows().table().rows()
                ? result.withNote("the predictor was fitted to a random " + sample.rows() + " rows")
                : result;
    }

    private void checkShape() {
        if (options.wantsChecks()
                && (options.wantsModel()
                        || method.spectrumDegree() > 0
                        || problem.samples().rows() <= RowStep.ALWAYS_INSPECTED)
                && Ellipticity.isFar(problem, core)) {
            problem.warn(
                    "the predictors are far from elliptical, which biases the harmonic and classical estimators unless they are refined, and blurs the spectrum");
        }
    }

    private Optional<Bootstrap.Replicates> bootstrap(Matrix directions, Scaling scaling, Optional<Outcome> outcome) {
        if (options.bootstrap() == 0 || directions.rows() == 0 || directions.rows() >= directions.columns()) {
            return Optional.empty();
        }
        Bootstrap bootstrap = new Bootstrap(
                method.estimator,
                problem.withRank(directions.rows()),
                scaling.map().mixingMatrix().isPresent(),
                core);
        return outcome.flatMap(Outcome::own)
                .flatMap(Outcome.Own::onHalf)
                .map(onHalf ->
                        bootstrap.run(directions, options.bootstrap(), seed -> scaling.toSamples(onHalf.apply(seed))))
                .orElseGet(() -> bootstrap.run(directions, options.bootstrap()));
    }

    private List<DegreeEnergy> spectrum() {
        return method.spectrumDegree() == 0
                ? List.of()
                : new DataSpectrum(problem, core)
                        .upTo(method.spectrumDegree()).stream()
                                .map(DegreeEnergy::new)
                                .toList();
    }

    private Matrix trace(Estimate estimate) {
        return Matrix.ofRows(estimate.path().stream()
                .map(step -> core.algebra().cosines(step, estimate.subspace()))
                .toArray(double[][]::new));
    }

    private Model model(Outcome outcome, List<InputGroup> inputs, Units units, Matrix directions) {
        FitRows rows = dependence.rows();
        Provenance provenance = new Provenance(
                "zonal " + Zonal.version(),
                options.toString(),
                options.seed(),
                problem.samples().rows(),
                HexFormat.of().toHexDigits(core.moments().fingerprint(rows.head())));
        CodedTable table = rows.table();
        return new Model(new FittedModel(
                new FittedModel.Description(
                        provenance,
                        table.target(),
                        table.classes(),
                        units.raw(directions),
                        outcome.scores().map(Scores::quality).orElse(OptionalDouble.empty())),
                table.coding().withRanges(new InputRanges(table.coding().width()).of(rows.head())),
                units.ofInputs(directions),
                outcome.model(),
                outcome.held().map(held -> new Calibrator(outcome, held).calibrate(inputs, options.seed(), core))));
    }
}
