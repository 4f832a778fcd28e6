package io.zonal.runner;

import io.zonal.api.Matrix;
import io.zonal.api.core.AffineMap;
import io.zonal.api.core.Core;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Table;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Trial;
import io.zonal.diagnostics.Bootstrap;
import io.zonal.diagnostics.DataSpectrum;
import io.zonal.diagnostics.InputChecks;
import io.zonal.model.Predictor;
import io.zonal.model.StoredModel;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/**
 * What follows an estimate: loadings, intervals, doubts, the spectrum and the model.
 *
 * @param problem the problem that was solved, at the rank that was found, on all rows or the start of a stream
 * @param raw the same rows, as the user gave them
 */
record Aftermath(
        Problem problem,
        Table table,
        Blocks<RawBlock> raw,
        Standardiser.Result standard,
        FitOptions options,
        Core core) {
    /** A larger table is inspected only along with a model, so that a bare estimate costs no further pass. */
    private static final int ALWAYS_INSPECTED = 100_000;

    Fit.Findings of(Estimate estimate, Estimator estimator, int spectrumDegree) {
        AffineMap map = standard.map();
        Matrix directions = Units.signed(estimate.directions(), map);
        if (options.wantsChecks()
                && (options.wantsModel()
                        || spectrumDegree > 0
                        || problem.samples().rows() <= ALWAYS_INSPECTED)) {
            InputChecks doubts = new InputChecks(problem, core);
            doubts.checkShape();
            doubts.checkLeverage(directions);
        }
        Optional<Bootstrap.Replicates> replicates =
                options.bootstrap() > 0 && directions.rows() > 0 && directions.rows() < directions.columns()
                        ? new Bootstrap(estimator, problem, map.mixingMatrix().isPresent(), core)
                                .run(directions, options.bootstrap())
                        : Optional.empty();
        Loadings loadings =
                new Units(map, Matrix.of(1, table.features().size(), (i, j) -> 1)).of(directions, replicates);
        Optional<Predictor> predictor = options.wantsModel()
                ? Optional.of(Predictor.along(estimate.subspace(), problem, core))
                : Optional.empty();
        return new Fit.Findings(
                loadings,
                new Units(map, deviations()).of(directions, replicates),
                spectrumDegree > 0
                        ? new DataSpectrum(problem, core)
                                .upTo(spectrumDegree).stream()
                                        .map(DegreeEnergy::new)
                                        .toList()
                        : List.of(),
                predictor.map(link -> model(estimate, loadings.values(), link)),
                predictor.filter(link -> directions.rows() > 0).map(link -> new Preview(directions, link, problem)),
                Matrix.ofRows(estimate.path().stream()
                        .map(step -> core.algebra().cosines(step, estimate.subspace()))
                        .toArray(double[][]::new)));
    }

    private Matrix deviations() {
        int columns = table.features().size();
        return standard.deviations()
                .orElseGet(() -> core.moments().ofEachPredictor(raw, columns).block(1, 1, 0, columns));
    }

    private Model model(Estimate estimate, Matrix directions, Predictor predictor) {
        StoredModel.Provenance provenance = new StoredModel.Provenance(
                "zonal " + Zonal.version(),
                options.toString(),
                options.seed(),
                problem.samples().rows(),
                HexFormat.of().toHexDigits(core.moments().fingerprint(raw)));
        return new Model(new StoredModel(
                provenance,
                table.target(),
                List.copyOf(table.classes()),
                List.copyOf(table.features()),
                table.categories().stream()
                        .map(category -> new StoredModel.Coding(category.column(), category.levels()))
                        .toList(),
                StoredModel.lists(directions),
                StoredModel.Curve.of(predictor, standard.map()),
                estimate.trials().stream()
                        .filter(trial -> trial.role() == Trial.Role.CHOSEN)
                        .flatMap(trial -> trial.quality().stream().boxed())
                        .findFirst()
                        .orElse(null)));
    }
}
