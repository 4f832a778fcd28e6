package io.zonal.runner;

import io.zonal.api.Matrix;
import io.zonal.api.core.Core;
import io.zonal.diagnostics.PlottedRows;
import io.zonal.diagnostics.columns.IndexCurves;
import io.zonal.diagnostics.columns.TracedRows;
import io.zonal.model.FittedModel;
import io.zonal.model.ModelFacts;
import io.zonal.model.Provenance;
import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.coding.CodedTable;
import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.ColumnCoding;
import io.zonal.tables.coding.ColumnRanges;
import io.zonal.tables.coding.OffsetCoding;
import io.zonal.training.Calibrator;
import io.zonal.training.Envelopes;
import io.zonal.validation.HeldOutRows;
import io.zonal.validation.TestedModel;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** Explains the model of one target: tests its columns, traces its curves, and gives it the form in which it is saved. */
final class FindingsStep {
    private final TargetFit fit;
    private final Calibrated calibrated;
    private final TestedModel model;
    private final CodedTable table;
    private final LoadingStep.Result loadings;
    private final FitOptions options;
    private final Core core;

    FindingsStep(TargetFit fit, Calibrated calibrated, LoadingStep.Result loadings, FitOptions options, Core core) {
        this.fit = fit;
        this.calibrated = calibrated;
        this.model = calibrated.tested();
        this.table = fit.table();
        this.loadings = loadings;
        this.options = options;
        this.core = core;
    }

    Fit.ModelFindings run() {
        Coding coding = table.coding();
        TracedRows traced = new TracedRows(model);
        IndexCurves curves = new IndexCurves(traced, coding);
        ColumnStep.Result columns = options.wantsImportances()
                ? new ColumnStep(fit.problem(), coding, options, core)
                        .run(model, traced, loadings.columns().columns(), loadings.views())
                : ColumnStep.Result.NONE;
        List<Double> agreements = curves.agreements();
        Optional<Model> saved = options.wantsModel() ? Optional.of(saved(agreements)) : Optional.empty();
        Optional<Preview> preview =
                saved.filter(any -> loadings.ofInputs().rows() > 0).map(any -> preview(curves));
        return new Fit.ModelFindings(
                model.held().map(HeldOutRows::scores),
                model.linearScores(),
                Family.naming(model.model().family()),
                model.model().indices().curvedColumns(coding),
                columns,
                agreements,
                options.monotone(),
                fit.found().model().orElseThrow().choice().trials(),
                saved,
                preview);
    }

    private Preview preview(IndexCurves curves) {
        Matrix unrelated =
                PlottedRows.unrelatedTo(fit.solved().rows().scaling().toSamples(loadings.ofInputs()), options.seed());
        return new Preview(
                model.model(),
                PlottedRows.of(model, table.coding(), fit.prunedScaling().toInputs(unrelated)),
                model.held(),
                curves.leading(Preview.MOST_CURVES, core));
    }

    private Model saved(List<Double> agreements) {
        Coding shown = loadings.shown();
        CodedTable head = fit.dependence().rows().start();
        ModelStep step = fit.modelRows();
        Provenance provenance = new Provenance(
                "zonal " + Zonal.version(),
                options.toString(),
                options.seed(),
                fit.problem().samples().rows(),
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
                        loadings.views().raw().values(),
                        model.held().map(held -> held.scores().quality()).orElse(OptionalDouble.empty())),
                step.readingAsFitted(shown.withColumns(columns), ranges),
                calibrated.predictor(),
                calibrated.errors().map(Calibrator.Result::calibration),
                Optional.of(new ModelFacts(
                        options.monotone(),
                        agreements,
                        model.deviation(),
                        model.steepest(),
                        Envelopes.of(model.rows(), model.model(), table.coding(), core)))));
    }
}
