package io.zonal.runner;

import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import io.zonal.api.Notice;
import io.zonal.api.Setting;
import io.zonal.diagnostics.rows.Leaks;
import io.zonal.diagnostics.rows.SteeringRows;
import io.zonal.diagnostics.rows.SuspectCells;
import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.coding.CodedTable;
import io.zonal.tables.reading.NumberedClasses;
import io.zonal.validation.RowSet;
import io.zonal.validation.TestedModel;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a fit of one target doubts about its table: how it was read, and cells that may mislead. */
final class FitDoubts {
    private final Found found;
    private final Solved solved;
    private final FitPlugins plugins;
    private final FitOptions options;
    private final RowStep dependence;
    private final CodedTable table;
    private final Optional<TestedModel> tested;

    /** Whether the directions are an estimator's, and not the model's own. */
    private final boolean areEstimated;

    FitDoubts(TargetFit fit, FitPlugins plugins, FitOptions options) {
        this.found = fit.found();
        this.solved = fit.solved();
        this.plugins = plugins;
        this.options = options;
        this.dependence = fit.dependence();
        this.table = fit.table();
        this.tested = fit.tested();
        this.areEstimated = fit.own().isEmpty();
    }

    /** Returns all warnings, so it comes after every stage that may add one. */
    List<Notice> notices(LoadingStep.Result loadings) {
        return Stream.of(
                        table.notices(),
                        loadings.columns().notices(),
                        dependence.warnings(),
                        ofReading(loadings.ofInputs().rows()),
                        suspectRows(loadings.ofInputs()),
                        found.model().map(model -> model.step().notices()).orElse(List.of()),
                        ignoredOffsets(),
                        solved.rows().warnings().stream().map(Notice::new).toList())
                .flatMap(List::stream)
                .toList();
    }

    /** Says what the user may have meant otherwise. */
    private List<Notice> ofReading(int rank) {
        Optional<RowSet> sample = dependence.sample().filter(any -> options.wantsChecks());
        return Stream.of(
                        sample.filter(any -> options.family() == Family.AUTO
                                        && plugins.link.isEmpty()
                                        && table.nameOf(Role.EXPOSURE).isEmpty())
                                .flatMap(rows ->
                                        NumberedClasses.ofAmount(solved.rows().target(), rows.labels())),
                        sample.flatMap(rows -> Leaks.among(rows, table)),
                        table.nameOf(Role.WEIGHT)
                                .filter(any -> rank == 0 && dependence.rows().rowsStoodFor() > table.rows())
                                .map(name -> new Notice(
                                        "the weights in '" + name
                                                + "' are whole numbers, but each row counted as one observation",
                                        Setting.COUNTS)))
                .flatMap(Optional::stream)
                .toList();
    }

    private List<Notice> suspectRows(Matrix directions) {
        List<Double> leftOut = found.model()
                .map(model -> Doubles.asList(model.step().rows.wild().labels()))
                .orElse(List.of());
        return dependence.sample().filter(any -> options.wantsChecks()).stream()
                .flatMap(sample -> Stream.concat(
                        new SuspectCells(sample, table, leftOut, tested.flatMap(TestedModel::held)).notices().stream(),
                        new SteeringRows(sample, table).notices(withoutBlanked(directions)).stream()))
                .toList();
    }

    /** Far cells that the model took for gaps did not steer its own indices. */
    private Matrix withoutBlanked(Matrix directions) {
        Set<Integer> inputs = found.model().filter(any -> !areEstimated).stream()
                .flatMap(model -> model.step().rows.blanked().keySet().stream())
                .map(table.coding()::start)
                .collect(Collectors.toSet());
        return Matrix.of(
                directions.rows(), directions.columns(), (a, j) -> inputs.contains(j) ? 0 : directions.get(a, j));
    }

    private List<Notice> ignoredOffsets() {
        return Stream.of(Role.EXPOSURE, Role.OFFSET)
                .flatMap(role -> table.nameOf(role).stream())
                .filter(any -> areEstimated)
                .map(name -> new Notice("the directions are an estimator's, which does not allow for '" + name
                        + "'; only a model does"))
                .toList();
    }
}
