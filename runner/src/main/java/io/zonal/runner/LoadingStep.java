package io.zonal.runner;

import io.zonal.api.Matrix;
import io.zonal.api.core.Core;
import io.zonal.api.spi.Estimate;
import io.zonal.diagnostics.Bootstrap;
import io.zonal.model.Forecaster;
import io.zonal.model.Scorecards;
import io.zonal.tables.coding.CodedTable;
import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.ColumnFindings;
import io.zonal.tables.scaling.Scaling;
import io.zonal.tables.scaling.Units;
import io.zonal.training.Choice;
import java.util.Optional;
import java.util.function.LongFunction;

/** Takes the directions, or the straight parts of the model's indices, back to the user's columns and units. */
final class LoadingStep {
    private final TargetFit fit;
    private final FitPlugins plugins;
    private final FitOptions options;
    private final Core core;
    private final CodedTable table;
    private final Optional<Choice> own;
    private final Coding shown;
    private final Units units;

    /**
     * @param shown the coding in which the views are loadings. The model tells all levels apart, where estimators pool the rare ones
     * @param ofInputs the same directions in the coding of the table
     * @param trace the principal cosines of each step that the estimator recorded with its last
     */
    record Result(Coding shown, DirectionViews views, Matrix ofInputs, ColumnFindings columns, Matrix trace) {}

    LoadingStep(TargetFit fit, Optional<Forecaster> predictor, FitPlugins plugins, FitOptions options, Core core) {
        this.fit = fit;
        this.plugins = plugins;
        this.options = options;
        this.core = core;
        this.table = fit.table();
        this.own = fit.own();
        Coding told = own.isPresent() ? table.coding().unpooled() : table.coding();
        this.shown = predictor.map(model -> told.withLevelsOf(model::reads)).orElse(told);
        Matrix moments = fit.prunedScaling()
                .moments()
                .orElseGet(() -> core.moments()
                        .ofEachPredictor(
                                fit.dependence().rows().head(), table.coding().width()));
        this.units = new Units(
                shown, table.coding(), own.isPresent() ? fit.modelRows().withoutFarCells(moments) : moments);
    }

    Result run() {
        Matrix directions = directions(shown);
        Matrix ofInputs = directions(table.coding());
        ColumnFindings columns = new ColumnFindings(table, fit.prunedScaling().dropped(), shown, own.isEmpty());
        Optional<Bootstrap.Replicates> replicates = bootstrap(own.isPresent() ? directions : ofInputs);
        return new Result(
                shown,
                DirectionViews.of(directions, replicates, units, shown, columns.columns()),
                ofInputs,
                columns,
                trace());
    }

    /** Returns the straight part of each index of the model, or else the estimator's directions, as loadings of some inputs. */
    private Matrix directions(Coding coding) {
        Scaling scaling = fit.prunedScaling();
        Matrix estimated = scaling.toInputs(fit.found().proposal().pruned().directions());
        return own.map(choice -> choice.indices().straightParts(coding))
                .orElseGet(() -> coding.narrowed(signs(estimated).times(estimated), table.coding()));
    }

    /** A model may have turned the estimator's directions. */
    private Matrix signs(Matrix estimated) {
        return fit.found()
                .model()
                .map(model ->
                        model.choice().indices().straightParts(table.coding()).times(estimated.transpose()))
                .map(products -> Matrix.of(
                        products.rows(), products.rows(), (a, b) -> a != b ? 0 : products.get(a, a) < 0 ? -1 : 1))
                .orElseGet(() -> units.signs(estimated));
    }

    /** Returns the replicates as loadings of the coding that is shown. */
    private Optional<Bootstrap.Replicates> bootstrap(Matrix directions) {
        int rank = directions.rows();
        if (options.bootstrap() == 0
                || rank == 0
                || rank >= fit.problem().samples().dimension()) {
            return Optional.empty();
        }
        Scaling scaling = fit.solved().rows().scaling();
        Bootstrap bootstrap = new Bootstrap(
                plugins.estimator,
                fit.problem().withRank(rank),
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

    private Matrix trace() {
        Estimate estimate = fit.solved().estimate();
        return Matrix.ofRows(estimate.path().stream()
                .filter(any -> own.isEmpty())
                .map(step -> core.algebra().cosines(step, estimate.subspace()))
                .toArray(double[][]::new));
    }
}
