package io.zonal.validation;

import io.zonal.api.Seeds;
import io.zonal.api.core.RawSample;
import io.zonal.api.data.RowTags;
import io.zonal.toolkit.dependence.RowGroups;
import io.zonal.validation.directions.IdenticalRows;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The five folds of some rows in memory. They are those into which estimators' samples are dealt: by each row's content, its
 * group, or its block of time. Each is also a <i>split</i>, whose models are fitted to the other folds; and so is {@link #ALL}.
 * A series with a clock has {@linkplain #forward forward} folds instead.
 */
public final class Folds {
    /** Four fifths of the rows recover nearly what all do. */
    public static final int COUNT = 5;

    /** The split that holds no row out. */
    public static final int ALL = COUNT;

    /** With fewer, a fold holds under four rows on average. */
    public static final int FEWEST_ROWS = 20;

    /** With this many copies of each row on average, they come from few possible values, and not from pasting. */
    public static final int USUAL_COPIES = 4;

    /** The fold of a row that none holds out. */
    public static final int NONE = -1;

    private final boolean areForward;
    private final byte[] folds;

    /** A bit for each split that a row is fitted to. Near a held-out block of time, that is more than one fold less. */
    private final byte[] splits;

    /** What names each row's identical copies, which count as one piece of evidence. */
    private final long[] copies;

    private Folds(int rows, boolean areForward) {
        this.areForward = areForward;
        this.folds = new byte[rows];
        this.splits = new byte[rows];
        this.copies = new long[rows];
    }

    /** Identical rows share their fold, unless they are so usual that they must be separate observations. */
    public static Folds of(RawSample sample, RowTags tags, long seed) {
        double[] points = sample.foldPoints(seed);
        int[] runs = IdenticalRows.groups(sample, seed);
        if (!tags.areDependent() && IdenticalRows.areUsual(runs)) {
            return independent(points.length, seed);
        }
        Folds dealt = new Folds(points.length, false);
        for (int i = 0; i < points.length; i++) {
            dealt.folds[i] = (byte) (points[i] * COUNT);
            dealt.splits[i] = 1 << ALL;
            dealt.copies[i] = runs[i];
        }
        for (int k = 0; k < COUNT; k++) {
            boolean[] isFitted = sample.fold(seed, end(k), start(k) + 1);
            for (int i = 0; i < points.length; i++) {
                dealt.splits[i] |= (byte) (isFitted[i] ? 1 << k : 0);
            }
        }
        return dealt;
    }

    /** Returns whether a sample is made of many copies of few rows. */
    public static boolean areCopiesUsual(RawSample sample, long seed) {
        return IdenticalRows.areUsual(IdenticalRows.groups(sample, seed));
    }

    /** Deals so many rows, each by its own chance. */
    public static Folds independent(int rows, long seed) {
        Folds dealt = new Folds(rows, false);
        for (int i = 0; i < rows; i++) {
            dealt.folds[i] = (byte) (Seeds.uniform(seed, i) * COUNT);
            dealt.splits[i] = (byte) ((2 << ALL) - 1 - (1 << dealt.folds[i]));
            dealt.copies[i] = i;
        }
        return dealt;
    }

    /** Cuts the later half of a series into stretches. The models of each are fitted to all rows before it. */
    public static Folds forward(double[] times) {
        double[] sorted = Arrays.stream(times).sorted().toArray();
        double second = Arrays.stream(sorted)
                .filter(time -> time > sorted[0])
                .findFirst()
                .orElse(Double.POSITIVE_INFINITY);
        double[] origins = new double[COUNT];
        Arrays.setAll(origins, k -> Math.max(second, sorted[(int) (sorted.length * (1 + start(k)) / 2)]));
        Folds dealt = new Folds(times.length, true);
        for (int i = 0; i < times.length; i++) {
            int passed = 0;
            while (passed < COUNT && times[i] >= origins[passed]) {
                passed++;
            }
            dealt.folds[i] = (byte) (passed == 0 ? NONE : passed - 1);
            dealt.splits[i] = (byte) ((2 << ALL) - (1 << passed));
            dealt.copies[i] = i;
        }
        return dealt;
    }

    /** Returns the same folds, but the models of each are fitted to all other rows, later ones too. */
    public Folds crossed() {
        if (!areForward) {
            return this;
        }
        Folds dealt = new Folds(folds.length, false);
        for (int i = 0; i < folds.length; i++) {
            dealt.folds[i] = folds[i];
            dealt.splits[i] = (byte) ((2 << ALL) - 1 - (folds[i] == NONE ? 0 : 1 << folds[i]));
            dealt.copies[i] = copies[i];
        }
        return dealt;
    }

    /** Returns whether each model is fitted only to rows before those that it holds out. */
    public boolean areForward() {
        return areForward;
    }

    /** Returns where a fold begins in [0, 1). */
    public static double start(int fold) {
        return fold / (double) COUNT;
    }

    /** Returns where it ends. */
    public static double end(int fold) {
        return start(fold + 1);
    }

    /** Returns those of some rows. */
    public Folds select(int[] rows) {
        Folds some = new Folds(rows.length, areForward);
        for (int i = 0; i < rows.length; i++) {
            some.folds[i] = folds[rows[i]];
            some.splits[i] = splits[rows[i]];
            some.copies[i] = copies[rows[i]];
        }
        return some;
    }

    /** Returns the fold of a row, or {@link #NONE}. */
    public int of(int row) {
        return folds[row];
    }

    /** Returns what a row shares with its identical copies. */
    public long copy(int row) {
        return copies[row];
    }

    /** Returns whether the models of a split are fitted to a row. */
    public boolean isFitted(int row, int split) {
        return (splits[row] >> split & 1) != 0;
    }

    /** Returns how many rows they are fitted to. */
    public int fittedRows(int split) {
        return (int)
                IntStream.range(0, folds.length).filter(i -> isFitted(i, split)).count();
    }

    /** Returns the pieces of evidence among the first so many rows, which have some tags. */
    public RowGroups groups(RowTags tags, int rows) {
        return RowGroups.of(tags, rows, i -> copies[i]);
    }

    /**
     * Returns whether they can judge a model of some labels. If one fold holds all rows that differ in their label, the others judge
     * only rows with the same one, and flatter any model.
     */
    public boolean canJudge(double[] labels) {
        return labels.length >= FEWEST_ROWS
                && IntStream.range(0, COUNT)
                        .allMatch(fold -> IntStream.range(0, labels.length)
                                        .filter(i -> isFitted(i, fold))
                                        .mapToDouble(i -> labels[i])
                                        .distinct()
                                        .limit(2)
                                        .count()
                                == 2);
    }
}
