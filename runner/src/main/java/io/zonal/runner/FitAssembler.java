package io.zonal.runner;

import io.zonal.api.Matrix;
import io.zonal.api.Notice;
import io.zonal.api.core.Core;
import io.zonal.api.core.RawSample;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Trial;
import io.zonal.diagnostics.Bootstrap;
import io.zonal.diagnostics.DataSpectrum;
import io.zonal.diagnostics.InputChecks;
import io.zonal.diagnostics.NearCopies;
import io.zonal.diagnostics.PlottedRows;
import io.zonal.model.FittedModel;
import io.zonal.model.Provenance;
import io.zonal.model.Sums;
import io.zonal.model.penalised.Outcome;
import io.zonal.model.penalised.Scores;
import io.zonal.tables.coding.CodedTable;
import io.zonal.tables.coding.ColumnFindings;
import io.zonal.tables.scaling.Scaling;
import io.zonal.tables.scaling.Units;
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
record FitAssembler(Problem problem, FitRows rows, Method method, FitOptions options, Core core) {
    /** A larger table is inspected only along with a model, so that a bare estimate costs no further pass. */
    private static final int ALWAYS_INSPECTED = 100_000;

    /** Takes the warnings as a collection that the problem still adds to. */
    Fit assemble(Estimate estimate, Scaling first, Duration time, Collection<String> warnings) {
        CodedTable table = rows.table();
        NearCopies.Result pruned = new NearCopies(problem, first, table.coding().origins(), core).prune(estimate);
        Scaling scaling = pruned.scaling();
        PredictorStep step = new PredictorStep(problem, rows, first, options, core);
        Optional<RawSample> sample =
                options.wantsModel() || !estimate.trials().isEmpty() ? Optional.of(step.draw()) : Optional.empty();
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
        inspect(amongSamples, estimate.highestRankOfModel().isEmpty());
        ColumnFindings columns = new ColumnFindings(table, scaling.dropped());
        Optional<Outcome> forModel = outcome.filter(any -> options.wantsModel());
        Fit.Findings findings = new Fit.Findings(
                DirectionViews.of(
                        indices.axes(),
                        bootstrap(amongSamples, first, outcome),
                        units,
                        scaling,
                        table.coding(),
                        columns.columns()),
                spectrum(),
                outcome,
                outcome.map(found -> FittedModel.curvedColumns(found.model(), table.coding()))
                        .orElse(List.of()),
                forModel.map(found -> model(found, units, indices.axes())),
                forModel.filter(any -> indices.count() > 0)
                        .map(found -> new Preview(PlottedRows.of(
                                sample.orElseThrow(),
                                indices.followedBy(Sums.straight(
                                        scaling.toInputs(PlottedRows.unrelatedTo(amongSamples, options.seed())))),
                                found.model()))),
                trace(estimate));
        return new Fit(
                method.estimator.toString(),
                time,
                table,
                findings,
                outcome.map(found -> withPredictor(estimate, found, sample.orElseThrow()))
                        .orElse(estimate),
                () -> Stream.of(
                                table.notices().stream(),
                                columns.notices().stream(),
                                warnings.stream().map(Notice::new))
                        .flatMap(notices -> notices)
                        .toList());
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
        return sample.rows() < rows.table().rows()
                ? result.withNote("the predictor was fitted to a random " + sample.rows() + " rows")
                : result;
    }

    private void inspect(Matrix directions, boolean assumesElliptical) {
        if (options.wantsChecks()
                && (options.wantsModel()
                        || method.spectrumDegree() > 0
                        || problem.samples().rows() <= ALWAYS_INSPECTED)) {
            InputChecks checks = new InputChecks(problem, core);
            if (assumesElliptical) {
                checks.checkShape();
            }
            checks.checkLeverage(directions);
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

    private Model model(Outcome outcome, Units units, Matrix directions) {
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
                table.coding(),
                units.ofInputs(directions),
                outcome.model()));
    }
}
