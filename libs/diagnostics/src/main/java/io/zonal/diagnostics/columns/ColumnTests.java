package io.zonal.diagnostics.columns;

import com.google.common.math.Quantiles;
import com.google.common.primitives.Ints;
import io.zonal.api.Seeds;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.spi.Problem;
import io.zonal.model.ExponentialFamily;
import io.zonal.model.IndexModel;
import io.zonal.model.Scorecard;
import io.zonal.model.Scores;
import io.zonal.tables.ColumnSummary;
import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.ColumnCoding;
import io.zonal.tables.coding.ColumnUse;
import io.zonal.toolkit.dependence.RowGroups;
import io.zonal.toolkit.plugin.Parallel;
import io.zonal.validation.HeldOutRows;
import io.zonal.validation.RowSet;
import io.zonal.validation.TestedModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The holdout randomisation test of Tansey and others. On held-out rows, it compares the loss with a column as it is, and with
 * that column redrawn given the others. If it adds nothing to them, neither is better.
 */
public final class ColumnTests {

    /** The inputs of the columns that are tested. Regressing them on each other costs the cube of this. */
    public static final int MOST_INPUTS = 400;

    private static final int DRAWS = 4;

    /** The held-out rows times the sets of columns; but no fewer rows than these, and no more than are enough. */
    private static final int MOST_TESTED = 100_000;

    private static final int FEWEST_HELD = 1000;
    private static final int ENOUGH_HELD = 3000;

    /** Where the target is nearly always the same, it takes so many rows in which it is not. */
    private static final int ENOUGH_EVENTS = 300;

    /** The rows from which the columns' relations are learned, beside any more that the held-out ones lie among. */
    private static final int ENOUGH_ROWS = 3000;

    /** Two columns cannot be told apart if they differ by less than so many rows' worth of variance, within these shares. */
    private static final double DIFFERING_ROWS = 50;

    private static final double LEAST_DIFFERENCE = 0.02;
    private static final double MOST_DIFFERENCE = 0.1;

    /** No row counts for more in a test than that at this percentile of the spread of their losses. */
    private static final int CAPPED_PERCENTILE = 95;

    private final ExponentialFamily family;
    private final HeldOutRows held;
    private final RowSet rows;
    private final List<ColumnSet> sets;
    private final Donors donors;
    private final double[][] indices;
    private final double withoutPredictors;

    private ColumnTests(
            TestedModel tested, HeldOutRows all, Coding coding, List<Integer> columns, IntPredicate isRead, Core core) {
        this.family = tested.model().family();
        this.held = all.first(Math.max(
                FEWEST_HELD,
                Math.min(Math.max(ENOUGH_HELD, rowsWithEvents(all.rows().labels())), MOST_TESTED / columns.size())));
        this.rows = tested.rows().first(Math.max(ENOUGH_ROWS, Collections.max(held.positions()) + 1));
        RowSet inputs = inputs(rows, coding, columns);
        ColumnScores scores = new ColumnScores(inputs, coding, columns, core);
        this.sets = new ColumnSets(inputs, coding, scores, core)
                .of(
                        columns,
                        Math.max(
                                LEAST_DIFFERENCE,
                                Math.min(
                                        MOST_DIFFERENCE,
                                        DIFFERING_ROWS / held.rows().count())),
                        isRead.and(column -> scores.of(List.of(column)).length > 0));
        this.donors = new Donors(
                scores,
                sets.stream().flatMap(set -> set.members().stream()).toList(),
                Ints.toArray(held.positions()),
                core);
        this.indices = IntStream.range(0, held.rows().count())
                .mapToObj(i -> held.models().get(i).indices().at(held.rows().row(i)))
                .toArray(double[][]::new);
        double constant = held.rows()
                .groups()
                .mean(Scores.deviancesOfConstant(
                        family,
                        held.rows().labels(),
                        held.predicted().columns(),
                        held.rows().tags()));
        this.withoutPredictors = constant > 0 ? constant : Double.POSITIVE_INFINITY;
    }

    private static int rowsWithEvents(double[] labels) {
        double usual = Quantiles.median().compute(Arrays.copyOf(labels, Math.min(labels.length, ENOUGH_HELD)));
        return IntStream.range(0, labels.length)
                .filter(i -> labels[i] != usual)
                .skip(ENOUGH_EVENTS)
                .findFirst()
                .orElse(labels.length);
    }

    /** Returns the inputs of some columns, and nothing of the others. A gap that is not filled counts as the column's first value. */
    private static RowSet inputs(RowSet rows, Coding coding, List<Integer> columns) {
        double[][] inputs = new double[coding.width()][0];
        for (int k : columns) {
            ColumnCoding column = coding.columns().get(k);
            double first = Arrays.stream(rows.column(k))
                    .filter(Double::isFinite)
                    .findFirst()
                    .orElse(0);
            for (int j = 0; j < column.width(); j++) {
                int input = j;
                inputs[coding.start(k) + j] = Arrays.stream(rows.column(k))
                        .map(value -> column.input(value, input))
                        .map(value -> Double.isNaN(value) ? first : value)
                        .toArray();
            }
        }
        return new RowSet(inputs, rows.labels(), rows.tags());
    }

    /**
     * Returns a test for every predictor, with the selected ones first.
     *
     * @param columns the predictors and the redundant columns, those that add most to the indices first
     */
    public static List<ColumnTest> of(
            TestedModel tested,
            Coding coding,
            List<ColumnUse> columns,
            double falseDiscoveryRate,
            Problem problem,
            Core core) {
        Set<Integer> predictors = columns.stream()
                .filter(use -> use.role() == ColumnSummary.Role.PREDICTOR)
                .map(ColumnUse::position)
                .collect(Collectors.toCollection(TreeSet::new));
        List<ColumnTest> tests = new ArrayList<>();
        Optional<HeldOutRows> held = tested.held();
        if (tested.model().indices().rank() > 0 && held.isPresent()) {
            ColumnTests tester = new ColumnTests(
                    tested, held.get(), coding, affordable(columns, coding, problem), predictors::contains, core);
            long seed = Seeds.derive(problem.seed(), "columns");
            tests.addAll(Parallel.map(
                    core,
                    tester.sets.size(),
                    k -> tester.sets.get(k).members().stream()
                                    .anyMatch(column ->
                                            tested.model().indices().of(column).isPresent())
                            ? tester.test(tester.sets.get(k), new SplittableRandom(Seeds.derive(seed, k)))
                            : new ColumnTest(tester.sets.get(k), 0, 0, 1, false)));
        }
        tests.forEach(test -> test.columns().members().forEach(predictors::remove));
        predictors.forEach(column -> tests.add(ColumnTest.none(column)));
        return ColumnTest.selecting(tests, falseDiscoveryRate);
    }

    private static List<Integer> affordable(List<ColumnUse> columns, Coding coding, Problem problem) {
        List<Integer> kept = new ArrayList<>();
        int inputs = 0;
        while (kept.size() < columns.size() && inputs < MOST_INPUTS) {
            int column = columns.get(kept.size()).position();
            inputs += coding.columns().get(column).width();
            kept.add(column);
        }
        if (kept.size() < columns.size()) {
            problem.warn("to save time, only the " + kept.size() + " columns that add most to the indices were tested");
        }
        return kept.stream().sorted().toList();
    }

    /**
     * The test compares the loss of each redrawn row with that of the real one. The importance is the loss of their mean prediction,
     * which knows the column as one of k + 1 values, and so shows k / (k + 1) of what it accounts for.
     */
    private ColumnTest test(ColumnSet set, RandomGenerator random) {
        int[] columns = Ints.toArray(set.members());
        int[][] givers = donors.of(set.members(), DRAWS, random);
        IdentityHashMap<IndexModel, List<Optional<Scorecard>>> parts = new IdentityHashMap<>();
        double[] labels = held.rows().labels();
        double[] redrawn = new double[labels.length];
        double[] spreads = new double[labels.length];
        double[] unknown = new double[labels.length];
        for (int i = 0; i < labels.length; i++) {
            IndexModel model = held.models().get(i);
            VariedRow row = new VariedRow(
                    model,
                    indices[i],
                    held.rows().tags().offset(i),
                    parts.computeIfAbsent(model, any -> VariedRow.cards(model, columns)),
                    held.rows().row(i, columns));
            double[] sum = held.predicted().row(i);
            double asItIs = family.deviance(labels[i], sum);
            DoubleSummaryStatistics losses = new DoubleSummaryStatistics();
            losses.accept(asItIs);
            for (int giver : givers[i]) {
                double[] predicted = row.at(rows.row(giver, columns));
                losses.accept(family.deviance(labels[i], predicted));
                Vectors.addScaled(sum, 1, predicted);
            }
            redrawn[i] = (losses.getAverage() - asItIs) / withoutPredictors;
            spreads[i] = (losses.getMax() - losses.getMin()) / withoutPredictors;
            double count = givers[i].length + 1;
            unknown[i] = (family.deviance(labels[i], Vectors.scaled(1 / count, sum)) - asItIs)
                    * count
                    / (count - 1)
                    / withoutPredictors;
        }
        RowGroups groups = held.rows().groups();
        // Each fold's model has seen the other folds, so a chance relation of either sign shows as a gain.
        int sides = parts.size() > 1 ? 2 : 1;
        return new ColumnTest(
                set,
                Math.min(1, groups.mean(unknown)),
                groups.standardError(unknown),
                Math.min(1, sides * groups.evidence(capped(redrawn, spreads)).pValue()),
                false);
    }

    /** A few wild rows would drown the others. Their factor does not depend on which value was the real one, so the test stays valid. */
    private static double[] capped(double[] growths, double[] spreads) {
        double[] moving = Arrays.stream(spreads).filter(spread -> spread > 0).toArray();
        double cap = moving.length == 0
                ? 0
                : Quantiles.percentiles().index(CAPPED_PERCENTILE).compute(moving);
        return IntStream.range(0, growths.length)
                .mapToDouble(i -> spreads[i] > cap ? growths[i] * cap / spreads[i] : growths[i])
                .toArray();
    }
}
