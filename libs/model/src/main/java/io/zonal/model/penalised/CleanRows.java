package io.zonal.model.penalised;

import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.core.RawSample;
import io.zonal.model.Ranges;
import io.zonal.model.heldout.IdenticalRows;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The rows that the predictor is fitted to, without those whose target is wild.
 *
 * @param tame the same rows, with each far cell pulled in to the rest of its column
 * @param points each row's point of [0, 1), which places it in a fold
 * @param wild the targets that were left out
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record CleanRows(RowSet raw, RowSet tame, double[] points, List<Double> wild) {
    /** A cell is far if it lies this share of the width of all others beyond them. Pulling it in loses little. */
    private static final double FAR_CELL = 0.75;

    static CleanRows of(RawSample sample, int inputs, int classes, long seed) {
        RowSet drawn = new RowSet(
                IntStream.range(0, inputs).mapToObj(sample::column).toArray(double[][]::new), sample.labels());
        IntPredicate isKept = classes > 0 ? i -> true : WildTargets.of(drawn).negate();
        RowSet raw = drawn.where(isKept, drawn.count());
        double[] points = points(sample, seed);
        return new CleanRows(
                raw,
                raw.heldTo(new Ranges(Matrix.ofRows(
                        Arrays.stream(raw.x).map(x -> Fences.of(x, FAR_CELL)).toArray(double[][]::new)))),
                IntStream.range(0, drawn.count())
                        .filter(isKept)
                        .mapToDouble(i -> points[i])
                        .toArray(),
                IntStream.range(0, drawn.count())
                        .filter(isKept.negate())
                        .mapToObj(i -> drawn.y[i])
                        .toList());
    }

    /** Returns a random half of the tame rows, in which copies stay together. */
    RowSet half(long seed) {
        return tame.where(i -> Seeds.uniform(seed, Double.doubleToLongBits(points[i])) < 0.5, tame.count());
    }

    /** Identical rows share their point, unless they are so usual that they must be separate observations. */
    private static double[] points(RawSample sample, long seed) {
        double[] points = sample.foldPoints(seed);
        int[] groups = new int[points.length];
        for (int i = 1; i < groups.length; i++) {
            groups[i] = groups[i - 1] + (points[i] == points[i - 1] ? 0 : 1);
        }
        return IdenticalRows.areUsual(groups)
                ? IntStream.range(0, points.length)
                        .mapToDouble(i -> Seeds.uniform(seed, i))
                        .toArray()
                : points;
    }
}
