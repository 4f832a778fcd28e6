package io.zonal.toolkit.smoothing;

import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.data.RowWeight;
import io.zonal.api.data.Samples;
import java.util.Arrays;

/**
 * Bounds the leverage of rows whose radius has a heavy tail. Weights that depend only on {@code x} leave a regression on it consistent.
 *
 * @param reach the radius beyond which a row counts for less; infinite if the tail is light
 */
record FarRows(double reach) implements RowWeight {
    /** The reach, over the median radius. */
    private static final double REACH = 2;

    /** The tail is heavy if drawing the rows in to that takes half their mean square. */
    private static final double HEAVY = 2;

    private static final int SAMPLE = 4096;

    static FarRows among(Samples rows, Core core) {
        double[] radii =
                core.moments().sortedLabels(rows.withLabels(1, (y, radius, result) -> result[0] = radius), 0, SAMPLE);
        double reach = REACH * radii[radii.length / 2];
        double within = Arrays.stream(radii)
                .map(radius -> Math.pow(Math.min(radius, reach), 2))
                .sum();
        return new FarRows(reach > 0 && Vectors.dot(radii, radii) > HEAVY * within ? reach : Double.POSITIVE_INFINITY);
    }

    boolean areHeavy() {
        return Double.isFinite(reach);
    }

    /** Returns the factor that draws a row in to the reach. */
    double shrinkage(double radius) {
        return Math.min(1, reach / radius);
    }

    @Override
    public double of(long key, double[] labels, double radius) {
        return Math.pow(shrinkage(radius), 2);
    }
}
