package io.zonal.model.penalised;

import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.core.RawSample;
import io.zonal.model.Ranges;
import io.zonal.model.heldout.IdenticalRows;
import io.zonal.toolkit.Fences;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The rows that the predictor is fitted to, without those whose target is wild. */
final class CleanRows {

    /** A cell is far if it lies this share of the width of all others beyond them. Pulling it in loses little. */
    private static final double FAR_CELL = 0.75;

    private final RawSample sample;
    private final RowSet raw;
    private final RowSet tame;
    private final RowSet wild;

    /** The position of each clean row in the sample. */
    private final int[] kept;

    /** Identical rows share their fold, unless they are so usual that they must be separate observations. */
    private final boolean separatesCopies;

    CleanRows(RawSample sample, int inputs, int classes) {
        RowSet drawn = RowSet.of(sample, inputs);
        IntPredicate isWild = classes > 0 ? i -> false : WildTargets.of(drawn);
        this.sample = sample;
        this.kept = IntStream.range(0, drawn.count()).filter(isWild.negate()).toArray();
        this.raw = drawn.where(isWild.negate(), drawn.count());
        this.wild = drawn.where(isWild, drawn.count());
        this.tame = raw.heldTo(new Ranges(Matrix.ofRows(
                Arrays.stream(raw.x).map(x -> Fences.of(x, FAR_CELL)).toArray(double[][]::new))));
        this.separatesCopies = !drawn.tags.areDependent() && IdenticalRows.areUsual(copies(sample));
    }

    private static int[] copies(RawSample sample) {
        double[] points = sample.foldPoints(0);
        int[] groups = new int[points.length];
        for (int i = 1; i < groups.length; i++) {
            groups[i] = groups[i - 1] + (points[i] == points[i - 1] ? 0 : 1);
        }
        return groups;
    }

    RowSet raw() {
        return raw;
    }

    /** Returns the same rows, with each far cell pulled in to the rest of its column. */
    RowSet tame() {
        return tame;
    }

    RowSet wild() {
        return wild;
    }

    /** Returns a test of whether a row is in a fold, as the estimators' folds are dealt. */
    IntPredicate fold(long seed, double from, double to) {
        if (separatesCopies) {
            return i -> {
                double point = Seeds.uniform(seed, kept[i]);
                return (point >= from && point < to) || point + 1 < to;
            };
        }
        boolean[] isIn = sample.fold(seed, from, to);
        return i -> isIn[kept[i]];
    }

    /** Returns a random half of the tame rows, in which copies and groups stay together. */
    RowSet half(long seed) {
        return tame.where(fold(seed, 0, 0.5), tame.count());
    }
}
