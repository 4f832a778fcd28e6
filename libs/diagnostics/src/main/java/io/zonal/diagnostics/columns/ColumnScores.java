package io.zonal.diagnostics.columns;

import static java.util.Objects.requireNonNull;

import com.google.common.math.Stats;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.NumberCoding;
import io.zonal.toolkit.order.Ranks;
import io.zonal.toolkit.plugin.Parallel;
import io.zonal.validation.RowSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.InverseErfc;

/**
 * Some columns on a common footing: a number as the normal score of its rank, and the indicators of a column made uncorrelated.
 * Each score has mean 0 and variance 1.
 */
final class ColumnScores {

    private final Coding coding;
    private final Map<Integer, int[]> scoresOf = new LinkedHashMap<>();
    private final List<double[]> scores = new ArrayList<>();
    private final Matrix correlations;

    /** Takes the places of the columns in the coding. */
    ColumnScores(RowSet rows, Coding coding, List<Integer> columns, Core core) {
        this.coding = coding;
        double[] normal = IntStream.range(0, 2 * rows.count() - 1)
                .mapToDouble(twice -> -InverseErfc.value((twice + 1.0) / rows.count()))
                .toArray();
        List<List<double[]>> each = Parallel.map(core, columns.size(), k -> scores(rows, columns.get(k), normal));
        for (int k = 0; k < each.size(); k++) {
            scoresOf.put(
                    columns.get(k),
                    IntStream.range(scores.size(), scores.size() + each.get(k).size())
                            .toArray());
            scores.addAll(each.get(k));
        }
        this.correlations = core.regressions()
                .gram(Matrix.of(rows.count(), scores.size(), (i, j) -> scores.get(j)[i]))
                .times(1.0 / rows.count());
    }

    private List<double[]> scores(RowSet rows, int column, double[] normal) {
        List<double[]> own = new ArrayList<>();
        for (int j = coding.start(column); j < coding.start(column + 1); j++) {
            double[] raw = isNumber(column) && j == coding.start(column)
                    ? Arrays.stream(Ranks.of(rows.column(j)))
                            .map(rank -> normal[(int) (2 * rank)])
                            .toArray()
                    : rows.column(j);
            double mean = Stats.meanOf(raw);
            double[] score = Arrays.stream(raw).map(value -> value - mean).toArray();
            own.forEach(earlier -> Vectors.addScaled(score, -Vectors.dot(score, earlier) / score.length, earlier));
            if (Vectors.norm(score) > 1e-6) {
                own.add(Vectors.scaled(Math.sqrt(score.length), Vectors.unit(score)));
            }
        }
        return own;
    }

    boolean isNumber(int column) {
        return coding.columns().get(column) instanceof NumberCoding;
    }

    /** Returns the positions of some columns' scores. */
    int[] of(List<Integer> columns) {
        return columns.stream()
                .flatMapToInt(column -> Arrays.stream(requireNonNull(scoresOf.get(column))))
                .toArray();
    }

    /** Returns one score of all rows. */
    double[] score(int position) {
        return scores.get(position);
    }

    double correlation(int first, int second) {
        return correlations.get(first, second);
    }

    /** Returns the share of the larger of two columns that the other explains. The gaps of numbers play no part. */
    double likeness(int first, int second) {
        int[] some = values(first);
        int[] others = values(second);
        double sum = 0;
        for (int a : some) {
            for (int b : others) {
                sum += correlation(a, b) * correlation(a, b);
            }
        }
        return sum / Math.max(1, Math.max(some.length, others.length));
    }

    private int[] values(int column) {
        int[] all = requireNonNull(scoresOf.get(column));
        return isNumber(column) && all.length > 1 ? new int[] {all[0]} : all;
    }
}
