package io.zonal.runner;

import io.zonal.api.Matrix;
import io.zonal.api.Notice;
import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Trial;
import io.zonal.diagnostics.Bootstrap;
import io.zonal.diagnostics.DataSpectrum;
import io.zonal.diagnostics.InputChecks;
import io.zonal.diagnostics.NearCopies;
import io.zonal.diagnostics.PlottedRows;
import io.zonal.model.FittedModel;
import io.zonal.model.IndexModel;
import io.zonal.model.Predictor;
import io.zonal.model.Provenance;
import io.zonal.tables.ColumnSummary;
import io.zonal.tables.coding.CodedTable;
import io.zonal.tables.coding.ColumnEffects;
import io.zonal.tables.coding.ColumnFindings;
import io.zonal.tables.scaling.Scaling;
import io.zonal.tables.scaling.Units;
import java.time.Duration;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Turns an estimate into a {@link Fit}: loadings, intervals, warnings, the spectrum and the model.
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
        ColumnFindings columns = new ColumnFindings(table, scaling.dropped());
        Units units = new Units(
                table.coding(),
                scaling.map(),
                scaling.moments()
                        .orElseGet(() -> core.moments()
                                .ofEachPredictor(rows.head(), table.coding().width())));
        Matrix directions = units.signed(pruned.directions());
        inspect(directions);
        Optional<Bootstrap.Replicates> replicates = bootstrap(directions, scaling);
        Function<UnaryOperator<Matrix>, Loadings> loadings = inUnits ->
                new Loadings(inUnits.apply(directions), replicates.map(some -> some.standardErrors(inUnits)));
        Optional<Predictor> predictor = options.wantsModel()
                ? Optional.of(Predictor.along(Subspace.spanning(pruned.directions()), problem, core))
                : Optional.empty();
        List<double[]> ofInputs = List.of(units.ofInputs(directions).toArray());
        Fit.Findings findings = new Fit.Findings(
                loadings.apply(units::raw),
                loadings.apply(units::standardised),
                columns.columns().stream()
                        .<ColumnSummary>map(use -> new ColumnEffects(use, table.coding(), ofInputs))
                        .toList(),
                loadings.apply(some -> units.byColumn(some, columns.columns())),
                spectrum(),
                predictor.map(link -> model(
                        estimate,
                        units,
                        directions,
                        IndexModel.of(link, scaling.map(), table.coding().width()))),
                predictor
                        .filter(link -> directions.rows() > 0)
                        .map(link -> new Preview(PlottedRows.of(directions, link, problem))),
                trace(estimate));
        return new Fit(
                method.estimator.toString(),
                time,
                table,
                findings,
                estimate,
                () -> Stream.of(
                                table.notices().stream(),
                                columns.notices().stream(),
                                warnings.stream().map(Notice::new))
                        .flatMap(notices -> notices)
                        .toList());
    }

    private void inspect(Matrix directions) {
        if (options.wantsChecks()
                && (options.wantsModel()
                        || method.spectrumDegree() > 0
                        || problem.samples().rows() <= ALWAYS_INSPECTED)) {
            InputChecks checks = new InputChecks(problem, core);
            checks.checkShape();
            checks.checkLeverage(directions);
        }
    }

    private Optional<Bootstrap.Replicates> bootstrap(Matrix directions, Scaling scaling) {
        return options.bootstrap() > 0 && directions.rows() > 0 && directions.rows() < directions.columns()
                ? new Bootstrap(
                                method.estimator,
                                problem,
                                scaling.map().mixingMatrix().isPresent(),
                                core)
                        .run(directions, options.bootstrap())
                : Optional.empty();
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

    private Model model(Estimate estimate, Units units, Matrix directions, IndexModel predictor) {
        Provenance provenance = new Provenance(
                "zonal " + Zonal.version(),
                options.toString(),
                options.seed(),
                problem.samples().rows(),
                HexFormat.of().toHexDigits(core.moments().fingerprint(rows.head())));
        OptionalDouble heldOut = estimate.trials().stream()
                .filter(trial -> trial.role() == Trial.Role.CHOSEN)
                .flatMapToDouble(trial -> trial.quality().stream())
                .findFirst();
        CodedTable table = rows.table();
        return new Model(new FittedModel(
                new FittedModel.Description(
                        provenance, table.target(), table.classes(), units.raw(directions), heldOut),
                table.coding(),
                units.ofInputs(directions),
                predictor));
    }
}
