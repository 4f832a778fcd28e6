package io.zonal.runner;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.spi.Problem;
import io.zonal.diagnostics.columns.ColumnSet;
import io.zonal.diagnostics.columns.ColumnTest;
import io.zonal.diagnostics.columns.ColumnTests;
import io.zonal.diagnostics.columns.EffectCurve;
import io.zonal.diagnostics.columns.EffectCurves;
import io.zonal.diagnostics.columns.Interactions;
import io.zonal.diagnostics.columns.TracedRows;
import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.ColumnUse;
import io.zonal.tables.coding.NumberCoding;
import io.zonal.toolkit.plugin.Parallel;
import io.zonal.validation.TestedModel;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Asks which columns a predictor needs, and how they move it. */
record ColumnStep(Problem problem, Coding coding, FitOptions options, Core core) {

    private static final int MOST_TRACED = 30;

    record Result(List<Importance> importances, List<Interaction> interactions) {
        static final Result NONE = new Result(List.of(), List.of());
    }

    /** Takes every column of the source, and the directions by those columns. */
    Result run(TestedModel tested, TracedRows traced, List<ColumnUse> columns, DirectionViews directions) {
        if (tested.held().isEmpty()) {
            return Result.NONE;
        }
        problem.announce("testing the columns");
        Matrix sizes = directions.byColumn().values();
        List<ColumnUse> bySize = IntStream.range(0, columns.size())
                .boxed()
                .sorted(Comparator.comparingDouble(j -> -Vectors.norm(sizes.column(j))))
                .map(columns::get)
                .filter(use -> use.role() == Role.PREDICTOR || use.role() == Role.REDUNDANT)
                .toList();
        List<ColumnTest> tests = ColumnTests.of(tested, coding, bySize, options.falseDiscoveryRate(), problem, core);

        EffectCurves curves = new EffectCurves(traced, coding);
        List<Importance> importances = Parallel.map(core, tests.size(), k -> {
            ColumnSet set = tests.get(k).columns();
            Optional<EffectCurve> curve = k < MOST_TRACED
                            && tests.get(k).standardError() > 0
                            && mayBeShown(set.members().get(0), tested)
                    ? curves.of(set)
                    : Optional.empty();
            return new Importance(set.names(coding), tests.get(k), curve.map(ColumnEffect::new));
        });
        List<ColumnSet> selected = tests.stream()
                .takeWhile(ColumnTest::isSelected)
                .map(ColumnTest::columns)
                .toList();
        Interactions pairs = new Interactions(traced, coding);
        return new Result(
                importances,
                pairs.among(selected).stream()
                        .map(pair -> new Interaction(
                                importances.get(selected.indexOf(pair.first())),
                                importances.get(selected.indexOf(pair.second())),
                                pair.share(),
                                () -> pairs.surface(pair)))
                        .toList());
    }

    /** The levels of a column that the model does not use are not named. */
    private boolean mayBeShown(int column, TestedModel tested) {
        return coding.columns().get(column) instanceof NumberCoding
                || tested.model().indices().of(column).isPresent();
    }
}
