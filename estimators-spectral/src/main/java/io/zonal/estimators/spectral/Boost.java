package io.zonal.estimators.spectral;

import io.zonal.api.BadInputException;
import io.zonal.api.Seeds;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.Harmonics;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import java.util.Optional;
import java.util.OptionalDouble;

/** Power iteration on the harmonic moment, which takes a weak overlap to a strong one. */
record Boost(int degree, Optional<Integer> steps, Rows rows, Harmonics harmonics) implements Estimator {
    private static final int MOST_STEPS = 50;

    /** One minus the cosine between two steps, at which they have stopped moving. */
    private static final double SETTLED = 1e-8;

    enum Rows {
        REUSED,
        FRESH
    }

    @Override
    public Estimate estimate(Problem problem) {
        Samples samples = problem.transformed(degree).samples().cached();
        double[] v = problem.start()
                .orElseThrow(() -> new BadInputException("'boost' needs a start, as in spectral:degree=1+boost"))
                .direction(0);
        int limit = steps.orElse(rows == Rows.FRESH ? (int) Math.ceil(Math.log(v.length)) : MOST_STEPS);
        int taken = 0;
        boolean settled = false;
        while (taken < limit && !settled) {
            double[] next = harmonics.contract(rowsOf(taken, limit, samples, problem.seed()), degree, v);
            if (!(Vectors.norm(next) > 0)) {
                throw new BadInputException(
                        "step " + (taken + 1) + " of 'boost' had no rows with a label; take fewer steps");
            }
            next = Vectors.unit(next);
            settled = rows == Rows.REUSED && Math.abs(Vectors.dot(next, v)) > 1 - SETTLED;
            v = next;
            taken++;
        }
        if (!settled && taken == MOST_STEPS && steps.isEmpty()) {
            problem.warn("boosting did not settle in " + taken + " steps, so the start may have been too weak");
        }
        return Estimate.of(Subspace.spanning(v)).withNote("boosted at degree " + degree + ", in " + taken + " steps");
    }

    /** Fresh rows halve from step to step, as a stronger overlap needs fewer. The last step takes all that are left. */
    private Samples rowsOf(int step, int stepCount, Samples all, long seed) {
        return rows == Rows.REUSED
                ? all
                : all.fold(
                        Seeds.derive(seed, "boost"),
                        step == stepCount - 1 ? 0 : Math.pow(0.5, step + 1),
                        Math.pow(0.5, step));
    }

    @Override
    public OptionalDouble work(Problem problem) {
        return OptionalDouble.of(10.0
                * steps.orElse(MOST_STEPS)
                * problem.samples().rows()
                * problem.samples().dimension());
    }
}
