package io.zonal.validation.directions;

import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.core.RawSample;
import io.zonal.api.data.Subsample;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.plugin.Rows;
import io.zonal.validation.Folds;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Identical rows. They share a fold and count as one piece of evidence, unless the table is made of little else. */
public final class IdenticalRows {
    /** Enough to meet each of a few possible rows many times, and few enough to hold in memory. */
    private static final int INSPECTED_ROWS = 50_000;

    private IdenticalRows() {}

    /** Numbers the sets of identical rows, which a subsample keeps side by side. */
    static int[] groups(Subsample rows) {
        Matrix labels = rows.labels();
        Matrix index = rows.indices(Subspace.random(1, rows.dimension(), Seeds.generator(0, "copies"))
                .basis());
        int[] groups = new int[labels.rows()];
        for (int i = 1; i < groups.length; i++) {
            boolean same = labels.get(i, 0) == labels.get(i - 1, 0) && index.get(i, 0) == index.get(i - 1, 0);
            groups[i] = groups[i - 1] + (same ? 0 : 1);
        }
        return groups;
    }

    /** Does the same for a raw sample. */
    public static int[] groups(RawSample sample, long seed) {
        double[] points = sample.foldPoints(seed);
        int[] groups = new int[points.length];
        for (int i = 1; i < groups.length; i++) {
            groups[i] = groups[i - 1] + (points[i] == points[i - 1] ? 0 : 1);
        }
        return groups;
    }

    /** Takes each row's set, numbered in order, and returns whether the copies come from few possible values. */
    public static boolean areUsual(int[] groups) {
        int[] counts = new int[groups[groups.length - 1] + 1];
        Arrays.stream(groups).forEach(group -> counts[group]++);
        return counts.length * Folds.USUAL_COPIES <= groups.length
                && Arrays.stream(counts).distinct().count() > 1;
    }

    /** Where the predictors and the target take few values, lets identical rows fall into different folds. */
    static Problem separatedIfUsual(Problem problem, Core core) {
        if (problem.facts().hasDependentRows()) {
            return problem;
        }
        Subsample some = problem.samples().subsample(INSPECTED_ROWS, problem.seed());
        if (!areUsual(groups(some))) {
            return problem;
        }
        problem.warn("most rows have identical copies, which were taken to be separate observations");
        double[] labels = some.labels().column(0);
        return problem.withSamples(Rows.numbered(
                        some, IntStream.range(0, labels.length).toArray(), some.tags(), core)
                .withLabels(1, (row, radius, result) -> result[0] = labels[(int) row[0]])
                .cached());
    }
}
