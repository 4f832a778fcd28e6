package io.zonal.diagnostics.columns;

import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableGraph;
import com.google.common.math.Stats;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.tables.coding.Coding;
import io.zonal.validation.RowSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

/** Joins the columns that nearly follow from each other. Each of them adds nothing to the rest, however much they matter. */
record ColumnSets(RowSet rows, Coding coding, ColumnScores scores, Core core) {

    /** A sum counts as exact if it leaves less than this share of a column's variance. */
    private static final double EXACT = 0.005;

    /** In such a sum the terms have a squared partial correlation near 1, and other columns one near 0. */
    private static final double IN_SUM = 0.5;

    /** With fewer rows for each number, sums are exact by chance. */
    private static final int ROWS_PER_NUMBER = 3;

    /** Takes the share of a near copy that the other leaves unexplained. Each set has a column that is read. */
    List<ColumnSet> of(List<Integer> columns, double unexplained, IntPredicate isRead) {
        MutableGraph<Integer> tied = GraphBuilder.undirected().build();
        for (int k = 0; k < columns.size(); k++) {
            int column = columns.get(k);
            tied.addNode(column);
            columns.subList(0, k).stream()
                    .filter(other -> scores.likeness(column, other) > 1 - unexplained)
                    .forEach(other -> tied.putEdge(column, other));
        }
        joinSums(
                columns.stream()
                        .filter(k -> isRead.test(k) && scores.isNumber(k))
                        .toList(),
                tied);
        Set<Integer> placed = new HashSet<>();
        List<ColumnSet> sets = new ArrayList<>();
        for (int column : columns) {
            if (isRead.test(column) && !placed.contains(column)) {
                List<Integer> all =
                        Graphs.reachableNodes(tied, column).stream().sorted().toList();
                placed.addAll(all);
                sets.add(new ColumnSet(
                        byTypicality(all.stream().filter(isRead::test).toList()),
                        all.stream().filter(k -> !isRead.test(k)).toList()));
            }
        }
        return sets;
    }

    /** Joins a total with its parts, which no pair of them shows. */
    private void joinSums(List<Integer> numbers, MutableGraph<Integer> tied) {
        if (numbers.size() < 3 || ROWS_PER_NUMBER * numbers.size() > rows.count()) {
            return;
        }
        double[][] units = numbers.stream()
                .map(k -> rows.column(coding.start(k)))
                .map(values -> {
                    double mean = Stats.meanOf(values);
                    double[] centred =
                            Arrays.stream(values).map(value -> value - mean).toArray();
                    return Vectors.norm(centred) > 0 ? Vectors.unit(centred) : centred;
                })
                .toArray(double[][]::new);
        Matrix precision = Donors.inverse(
                core.regressions().gram(Matrix.ofRows(units).transpose()).plusDiagonal(1e-6), core);
        for (int a = 0; a < units.length; a++) {
            for (int b = 0; b < units.length && precision.get(a, a) > 1 / EXACT; b++) {
                if (a != b && Math.pow(precision.get(a, b), 2) > IN_SUM * precision.get(a, a) * precision.get(b, b)) {
                    tied.putEdge(numbers.get(a), numbers.get(b));
                }
            }
        }
    }

    /** Of two, or of any that are equally typical up to rounding, the earlier comes first. */
    private List<Integer> byTypicality(List<Integer> members) {
        Map<Integer, Long> typicality = members.stream()
                .collect(Collectors.toMap(
                        k -> k,
                        k -> Math.round(1e6
                                * members.stream()
                                        .mapToDouble(other -> scores.likeness(k, other))
                                        .sum())));
        return members.stream()
                .sorted(Comparator.comparing(typicality::get, Comparator.reverseOrder()))
                .toList();
    }
}
