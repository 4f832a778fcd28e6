package io.zonal.training;

import com.google.common.math.Stats;
import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import io.zonal.api.core.Core;
import io.zonal.model.Envelope;
import io.zonal.model.IndexModel;
import io.zonal.model.Ranges;
import io.zonal.model.Scorecard;
import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.LevelCoding;
import io.zonal.validation.RowSet;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Draws the box around the rows of a fit, in the columns that its model reads. */
public final class Envelopes {
    private static final int MOST_FEATURES = 48;
    private static final int MOST_ROWS = 100_000;

    /** The axes come from half the rows, and at most so many, so that the others show how far new rows stray along them. */
    private static final int AXIS_ROWS = 5000;

    /** A level needs this share of the rows. */
    private static final double COMMON = 0.05;

    /** The box goes beyond the rows by this share of their range, and by so many standard deviations of a feature. */
    private static final double MARGIN = 0.15;

    private static final double LEAST_MARGIN = 0.01;

    private Envelopes() {}

    /** Takes rows in random order. The parts of dates are left out, as later rows would all be unusual. */
    public static Envelope of(RowSet all, IndexModel model, Coding coding, Core core) {
        RowSet rows = all.first(MOST_ROWS);
        List<Envelope.Feature> some = model.indices().columns().stream()
                .filter(card -> coding.partOfDate(card.column()).isEmpty())
                .sorted(Comparator.comparingDouble(card -> -size(card, model)))
                .flatMap(card -> features(card.column(), rows, coding))
                .limit(MOST_FEATURES)
                .toList();
        if (some.stream().map(Envelope.Feature::column).distinct().count() < 2) {
            return new Envelope(List.of(), Matrix.zeros(0, 0), new Ranges(Matrix.zeros(0, 2)));
        }
        double[][] half = IntStream.range(0, Math.min(AXIS_ROWS, (rows.count() + 1) / 2))
                .mapToObj(rows::row)
                .map(row -> some.stream()
                        .mapToDouble(feature -> feature.at(row))
                        .map(value -> Double.isNaN(value) ? 0 : value)
                        .toArray())
                .toArray(double[][]::new);
        Matrix axes = core.algebra()
                .eigen(core.regressions().gram(Matrix.ofRows(half)))
                .vectors();
        double[][] ends = new double[some.size()][2];
        for (int i = 0; i < rows.count(); i++) {
            double[] place = Envelope.place(some, axes, rows.row(i));
            for (int k = 0; k < place.length; k++) {
                ends[k][0] = Math.min(ends[k][0], place[k]);
                ends[k][1] = Math.max(ends[k][1], place[k]);
            }
        }
        return new Envelope(
                some,
                axes,
                new Ranges(Matrix.of(
                        ends.length,
                        2,
                        (k, end) ->
                                ends[k][end] + (2 * end - 1) * (MARGIN * (ends[k][1] - ends[k][0]) + LEAST_MARGIN))));
    }

    /** Returns the largest share of an index's range that a column spans. */
    private static double size(Scorecard card, IndexModel model) {
        Matrix ends = model.ranges().ends();
        return IntStream.range(0, ends.rows())
                .mapToDouble(a -> (Doubles.max(card.points().column(a))
                                - Doubles.min(card.points().column(a)))
                        / (ends.get(a, 1) - ends.get(a, 0)))
                .max()
                .orElse(0);
    }

    private static Stream<Envelope.Feature> features(int column, RowSet rows, Coding coding) {
        double[] values = rows.column(column);
        if (coding.columns().get(column) instanceof LevelCoding category) {
            int levels = category.levels().size();
            double total =
                    category.slots().stream().mapToLong(LevelCoding.Slot::rows).sum();
            return IntStream.range(0, levels)
                    .filter(level -> category.slots().get(level).rows() >= COMMON * total)
                    .boxed()
                    .flatMap(level -> feature(
                            column,
                            level,
                            levels,
                            Arrays.stream(values)
                                    .filter(value -> value < levels)
                                    .map(value -> value == level ? 1 : 0)));
        }
        return feature(column, -1, 0, Arrays.stream(values).filter(Double::isFinite));
    }

    private static Stream<Envelope.Feature> feature(int column, int level, int levels, DoubleStream values) {
        Stats stats = Stats.of(values);
        double deviation = stats.count() > 0 ? stats.populationStandardDeviation() : 0;
        return deviation > 0
                ? Stream.of(new Envelope.Feature(
                        column,
                        level,
                        levels,
                        stats.mean(),
                        deviation,
                        Math.max(stats.max() - stats.mean(), stats.mean() - stats.min()) / deviation))
                : Stream.empty();
    }
}
