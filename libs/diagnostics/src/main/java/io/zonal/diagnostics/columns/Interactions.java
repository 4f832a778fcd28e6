package io.zonal.diagnostics.columns;

import com.google.common.math.Stats;
import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.model.IndexModel;
import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.LevelCoding;
import io.zonal.validation.RowSet;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the pairs of columns whose effects on the score do not add up. With {@code a} and {@code b} taken from another row, the mean
 * square of {@code f(a, b) - f(a) - f(b) + f()} is four times the variance of all terms that have both, as Liu and Owen showed.
 */
public final class Interactions {
    private static final int MOST_SETS = 8;
    private static final int ROWS = 300;

    /** A pair is kept if it makes up this share of the score's variance. */
    private static final double LEAST_SHARE = 0.01;

    /** A surface has at most so many cells along each side, and each is the mean of so many rows. */
    private static final int CELLS = 8;

    private static final int ROWS_PER_CELL = 60;

    /** The share of a number's values that lie beyond its outer cell. */
    private static final double TAIL = 0.03;

    private final Coding coding;
    private final IndexModel model;
    private final RowSet rows;
    private final double[][] indices;
    private final double[] overall;

    /** Two columns or sets, and the share of the score's variance that takes both. */
    public record Pair(ColumnSet first, ColumnSet second, double share) {}

    /**
     * The mean prediction as two columns change.
     *
     * @param means a row for each label of the first, with an entry for each of the second; NaN where no row has both
     */
    public record Surface(Labels first, Labels second, Matrix means, int output) {}

    /** The ascending values of a number, or else some levels. */
    public record Labels(String column, List<Double> values, List<String> levels) {}

    /** The cells along one side: the position of each row's, or -1; and a row that stands for each. */
    private record Side(List<Integer> ofRows, List<Integer> examples, Labels labels) {}

    /** Prepares to vary the rows of a model. */
    public Interactions(TracedRows traced, Coding coding) {
        this.coding = coding;
        this.model = traced.models.get(0);
        this.rows = traced.rows;
        this.indices = traced.indices.get(0);
        this.overall = traced.overall;
    }

    /** Takes the sets that matter, those that matter most first, and returns the strongest pairs first. */
    public List<Pair> among(List<ColumnSet> all) {
        List<ColumnSet> sets =
                all.stream().limit(model.link().units() == 0 ? 0 : MOST_SETS).toList();
        int count = Math.min(ROWS, rows.count());
        double[][] squares = new double[sets.size()][sets.size()];
        double variance = 0;
        for (int i = 0; i < count && sets.size() > 1; i++) {
            int row = i;
            int donor = (i + 1) % rows.count();
            double[] own = score(indices[i], List.of());
            List<double[]> moves =
                    sets.stream().map(set -> move(set, row, donor)).toList();
            List<double[]> alone = moves.stream()
                    .map(move -> score(indices[row], List.of(move)))
                    .toList();
            for (int a = 0; a < sets.size(); a++) {
                for (int b = 0; b < a; b++) {
                    double[] rest = score(indices[i], List.of(moves.get(a), moves.get(b)));
                    Vectors.addScaled(rest, -1, alone.get(a));
                    Vectors.addScaled(rest, -1, alone.get(b));
                    Vectors.addScaled(rest, 1, own);
                    squares[a][b] += rows.tags().weight(i) * Vectors.dot(rest, rest) / 4;
                }
            }
            Vectors.addScaled(own, -1, score(indices[donor], List.of()));
            variance += rows.tags().weight(i) * Vectors.dot(own, own) / 2;
        }
        double total = variance;
        return IntStream.range(0, sets.size())
                .boxed()
                .flatMap(a ->
                        IntStream.range(0, a).mapToObj(b -> new Pair(sets.get(b), sets.get(a), squares[a][b] / total)))
                .filter(pair -> pair.share >= LEAST_SHARE)
                .sorted(Comparator.comparingDouble(pair -> -pair.share))
                .toList();
    }

    /** Returns how a row's indices move if it takes the values of a set from another. */
    private double[] move(ColumnSet set, int row, int donor) {
        double[] move = new double[model.indices().rank()];
        for (int column : set.members()) {
            model.indices().of(column).ifPresent(card -> {
                card.addTo(move, rows.column(column)[donor]);
                Vectors.addScaled(move, -1, card.at(rows.column(column)[row]));
            });
        }
        return move;
    }

    private static double[] moved(double[] start, List<double[]> moves) {
        double[] moved = start.clone();
        moves.forEach(move -> Vectors.addScaled(moved, 1, move));
        return moved;
    }

    /** What the scores of all classes share means nothing. */
    private double[] score(double[] start, List<double[]> moves) {
        double[] scores = model.eta(moved(start, moves));
        double shared = scores.length > 1 ? Stats.meanOf(scores) : 0;
        return Arrays.stream(scores).map(score -> score - shared).toArray();
    }

    /** Returns the partial dependence on a pair, of the mean or of the class that moves most. */
    public Surface surface(Pair pair) {
        Side down = side(pair.first.members().get(0));
        Side across = side(pair.second.members().get(0));
        double[][][] means = new double[overall.length][down.examples.size()][across.examples.size()];
        Arrays.stream(means).flatMap(Arrays::stream).forEach(row -> Arrays.fill(row, Double.NaN));
        for (int i = 0; i < rows.count(); i++) {
            int k = down.ofRows.get(i);
            int m = across.ofRows.get(i);
            if (k >= 0 && m >= 0 && Double.isNaN(means[0][k][m])) {
                double[] mean = meanAt(pair, down.examples.get(k), across.examples.get(m));
                for (int c = 0; c < mean.length; c++) {
                    means[c][k][m] = mean[c];
                }
            }
        }
        double[] spans = Arrays.stream(means)
                .map(cells -> Arrays.stream(Doubles.concat(cells))
                        .filter(Double::isFinite)
                        .summaryStatistics())
                .mapToDouble(range -> range.getMax() - range.getMin())
                .toArray();
        int output = spans.length == 2 ? 1 : Doubles.indexOf(spans, Doubles.max(spans));
        return new Surface(down.labels, across.labels, Matrix.ofRows(means[output]), output);
    }

    private double[] meanAt(Pair pair, int firstDonor, int secondDonor) {
        double[] sum = new double[overall.length];
        double total = 0;
        for (int i = 0; i < Math.min(ROWS_PER_CELL, rows.count()); i++) {
            double[] moved =
                    moved(indices[i], List.of(move(pair.first, i, firstDonor), move(pair.second, i, secondDonor)));
            Vectors.addScaled(
                    sum,
                    rows.tags().weight(i),
                    model.atIndices(moved, rows.tags().offset(i)));
            total += rows.tags().weight(i);
        }
        return Vectors.scaled(1 / total, sum);
    }

    /** Takes the commonest levels, or some quantiles of a number. A row belongs to the nearest of those. */
    private Side side(int column) {
        double[] values = rows.column(column);
        List<Double> all = Doubles.asList(values);
        if (coding.columns().get(column) instanceof LevelCoding levels) {
            List<Double> kept = all.stream()
                    .filter(value -> value < levels.levels().size())
                    .distinct()
                    .sorted(Comparator.comparingLong(
                            value -> -levels.slots().get(value.intValue()).rows()))
                    .limit(CELLS)
                    .sorted()
                    .toList();
            return new Side(
                    all.stream().map(kept::indexOf).toList(),
                    kept.stream().map(all::indexOf).toList(),
                    new Labels(
                            levels.name(),
                            List.of(),
                            kept.stream()
                                    .map(value -> levels.levels().get(value.intValue()))
                                    .toList()));
        }
        double[] sorted =
                Arrays.stream(values).filter(Double::isFinite).sorted().toArray();
        double[] distinct = Arrays.stream(sorted).distinct().toArray();
        List<Double> kept = distinct.length <= CELLS
                ? Doubles.asList(distinct)
                : IntStream.range(0, CELLS)
                        .mapToObj(k -> sorted[(int) ((TAIL + (1 - 2 * TAIL) * k / (CELLS - 1)) * sorted.length)])
                        .distinct()
                        .toList();
        return new Side(
                all.stream()
                        .map(value -> value.isNaN()
                                ? -1
                                : kept.indexOf(Collections.min(
                                        kept, Comparator.comparingDouble(cell -> Math.abs(cell - value)))))
                        .toList(),
                kept.stream().map(all::indexOf).toList(),
                new Labels(coding.columns().get(column).name(), kept, List.of()));
    }
}
