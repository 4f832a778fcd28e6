package io.zonal.toolkit.scatter;

import io.zonal.api.core.Core;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.polynomials.Gegenbauer;
import java.util.stream.IntStream;

/** The directions of whitened elliptical rows are uniform, so a constant label has no energy at any degree. */
public final class Ellipticity {
    private static final int MOST_ROWS = 2000;
    private static final int FEWEST_ROWS = 50;

    /** The energy per predictor of a law that is far from elliptical: that of a skewness of 0.8, or of coin flips. */
    private static final double FAR = 0.1;

    private static final double STANDARD_ERRORS = 6;

    private Ellipticity() {}

    /** Returns whether the predictors are clearly far from elliptical. */
    public static boolean isFar(Problem problem, Core core) {
        int d = problem.samples().dimension();
        if (d < 2 || problem.samples().rows() < Math.max(FEWEST_ROWS, d)) {
            return false;
        }
        Samples ones = problem.samples()
                .subsample(MOST_ROWS, problem.seed())
                .withLabels(1, (y, radius, result) -> result[0] = 1);
        return IntStream.of(3, 4)
                .anyMatch(degree -> core.harmonics().energies(ones, degree)[0]
                        > FAR * d + STANDARD_ERRORS * Math.sqrt(2 * new Gegenbauer(d).harmonics(degree)) / ones.rows());
    }
}
