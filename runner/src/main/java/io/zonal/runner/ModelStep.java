package io.zonal.runner;

import com.google.common.math.Stats;
import io.zonal.api.Matrix;
import io.zonal.api.Monotone;
import io.zonal.api.Notice;
import io.zonal.api.core.Core;
import io.zonal.api.core.RawSample;
import io.zonal.diagnostics.rows.SteeringRows;
import io.zonal.model.Scorecard;
import io.zonal.model.Scorecards;
import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.coding.CodedTable;
import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.ColumnCoding;
import io.zonal.tables.coding.DroppedInput;
import io.zonal.tables.coding.NumberCoding;
import io.zonal.tables.scaling.Scaling;
import io.zonal.tables.source.Cells;
import io.zonal.tables.source.Names;
import io.zonal.training.AllowedForms;
import io.zonal.training.FarCells;
import io.zonal.training.ModelRows;
import io.zonal.training.ModelSearch;
import io.zonal.training.Target;
import io.zonal.training.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows of a fit as its model sees them: the values of as many as the heap holds, with all targets, in one set of folds. */
final class ModelStep {
    /** What the estimators and the cached blocks need, at most 7/8 of the heap; and the share of the rest that the model's rows may take. */
    private static final long RESERVED_BYTES = 192L << 20;

    private static final double SHARE_OF_HEAP = 0.3;

    /** What the rows may take on the driver of a cluster, which gets them in one result. */
    private static final long REMOTE_BYTES = 64L << 20;

    /** Rows with counts become at most so many observations, or ten times as many as they are. */
    private static final int MOST_OBSERVATIONS = 300_000;

    final ModelRows rows;
    private final List<Variable> variables;

    private final CodedTable table;
    private final FitPlugins plugins;
    private final FitOptions options;
    private final Core core;
    private final double observations;

    final Optional<Clock> clock;
    private final Map<Integer, Monotone> monotone;

    ModelStep(List<Prepared> targets, FitPlugins plugins, FitOptions options, Core core) {
        Scaling scaling = targets.get(0).scaling();
        this.table = targets.get(0).table();
        this.plugins = plugins;
        this.options = options;
        this.core = core;

        int width = table.coding().columns().size();
        long heap = Runtime.getRuntime().maxMemory();
        double bytes = SHARE_OF_HEAP * Math.max(heap / 8, heap - RESERVED_BYTES);
        int outputs = targets.stream()
                .mapToInt(target -> Math.max(1, target.table().classes().size()))
                .sum();
        int limit =
                ModelRows.mostWithin(table.values().isRemote() ? Math.min(REMOTE_BYTES, bytes) : bytes, width, outputs);
        RawSample first = draw(targets.get(0), limit);
        List<Target> labels = new ArrayList<>();
        for (Prepared target : targets) {
            labels.add(new Target(
                    (labels.isEmpty() ? first : draw(target, limit)).labels(),
                    target.table().classes().size()));
        }
        this.monotone = MonotoneColumns.in(
                table.coding(),
                options.monotone(),
                labels.stream().mapToInt(Target::classes).max().orElseThrow());
        ModelRows drawn = ModelRows.of(first, width, labels, options.seed());
        boolean hasCounts = table.nameOf(Role.COUNT).isPresent();
        this.observations = hasCounts ? drawn.observations() * table.rows() / first.rows() : table.rows();
        ModelRows observed = hasCounts
                ? drawn.expanded((int) Math.min(limit, Math.max(MOST_OBSERVATIONS, 10L * first.rows())), options.seed())
                : drawn;
        this.clock = Clock.of(table, observed);
        this.variables = variables(scaling);
        this.rows = clock.map(known -> observed.forwardAlong(known.column()))
                .orElse(observed)
                .withoutFarCells(variables);
    }

    /** The keys that deal the rows into folds come from the scaled inputs, as those of the estimators' samples do. */
    private RawSample draw(Prepared target, int limit) {
        CodedTable head = target.dependence().rows().start();
        return core.draw(
                head.values(), head.rows(), head.toInputs(), target.scaling().map(), limit, options.seed());
    }

    private List<Variable> variables(Scaling scaling) {
        Set<Integer> dropped =
                scaling.dropped().stream().map(DroppedInput::input).collect(Collectors.toSet());
        return Variable.of(
                table.coding(),
                input -> !dropped.contains(input),
                clock.stream().mapToInt(Clock::column).findFirst());
    }

    /** Returns the columns that the noise of a model may depend on. It alone is no reason to ask new rows for their date. */
    List<Variable> variablesBeside(Scorecards indices) {
        Coding coding = table.coding();
        List<String> read = coding.sources(indices.columns().stream().mapToInt(Scorecard::column));
        return variables.stream()
                .filter(variable -> coding.partOfDate(variable.column()).isEmpty()
                        || read.containsAll(coding.sources(IntStream.of(variable.column()))))
                .toList();
    }

    /** Returns whether a scaling leaves out columns that the first one kept. */
    boolean losesColumnsBy(Scaling scaling) {
        return variables(scaling).size() < variables.size();
    }

    /** Begins the search among the columns that a scaling keeps. */
    ModelSearch search(Scaling scaling) {
        Curves curves = options.curves().orElse(plugins.proposesStarts() ? Curves.AUTO : Curves.OFF);
        return new ModelSearch(
                rows.values(),
                rows.targets(),
                rows.folds(),
                variables(scaling),
                new ModelSearch.Request(
                        options.family().law(),
                        new AllowedForms(curves != Curves.ON, curves != Curves.OFF),
                        options.rank(),
                        monotone,
                        options.seed()),
                core);
    }

    /** Returns the means and the standard deviations of the inputs, without the cells that the model took for gaps. */
    Matrix withoutFarCells(Matrix moments) {
        double[][] each = moments.toArray();
        rows.blanked().keySet().forEach(column -> {
            Stats others = Stats.of(Arrays.stream(rows.values().column(column)).filter(Double::isFinite));
            each[0][table.coding().start(column)] = others.mean();
            each[1][table.coding().start(column)] = others.populationStandardDeviation();
        });
        return Matrix.ofRows(each);
    }

    /** Returns a coding that reads far cells as the model did, and has the ranges of the other cells. In a monotone column a number keeps its place in the order. */
    Coding readingAsFitted(Coding coding, Matrix ranges) {
        List<ColumnCoding> columns = new ArrayList<>(coding.columns());
        double[][] ends = ranges.toArray();
        rows.blanked().forEach((column, far) -> {
            columns.set(
                    column,
                    ((NumberCoding) columns.get(column))
                            .withFarValues(far.stream()
                                    .filter(value -> !monotone.containsKey(column) || FarCells.isCode(value))
                                    .sorted()
                                    .toList()));
            DoubleSummaryStatistics range = Arrays.stream(rows.values().column(column))
                    .filter(Double::isFinite)
                    .summaryStatistics();
            ends[column] = new double[] {range.getMin(), range.getMax()};
        });
        clock.ifPresent(known -> ends[known.column()][1] += known.horizon());
        return coding.withColumns(columns).withRanges(Matrix.ofRows(ends));
    }

    /** Returns how far past its range a column was tested. */
    double horizon(int column) {
        return clock.filter(known -> known.column() == column)
                .map(Clock::horizon)
                .orElse(0.0);
    }

    /** Says so if the model is fitted to a sample. */
    Optional<String> note() {
        int count = rows.values().count();
        return Optional.of("the model was fitted to a random " + count + " rows")
                .filter(any -> count + rows.wild().count() < observations - 0.5);
    }

    /** Names what was kept from steering the model. */
    List<Notice> notices() {
        List<String> blanked = rows.blanked().entrySet().stream()
                .flatMap(column -> column.getValue().stream()
                        .sorted()
                        .map(value -> Cells.textOf(value) + " in '"
                                + table.coding().columns().get(column.getKey()).name() + "'"))
                .toList();
        return Stream.concat(
                        SteeringRows.ofWild(rows.wild(), table.places()).stream(),
                        Stream.of(new Notice("the model takes a lone far cell, or a code, for a gap: "
                                        + Names.listed(blanked)))
                                .filter(any -> !blanked.isEmpty()))
                .toList();
    }
}
