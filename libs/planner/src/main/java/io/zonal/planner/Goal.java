package io.zonal.planner;

import io.zonal.api.spi.Trait;
import io.zonal.toolkit.polynomials.Gegenbauer;
import java.util.List;

/** What an estimator should spare. */
public enum Goal {
    /** Rows: a degree needs {@code sqrt(n(d,l)) / energy}. */
    SAMPLES(0.5, Trait.SAMPLE_OPTIMAL),
    /** Time: a degree needs {@code n(d,l) / energy} queries. */
    TIME(1, Trait.RUNTIME_OPTIMAL);

    private final double power;
    final Trait trait;

    Goal(double power, Trait trait) {
        this.power = power;
        this.trait = trait;
    }

    /** Returns what a degree needs, up to a constant; infinity if it has no energy. */
    public double cost(int dimension, int degree, double energy) {
        return Math.pow(new Gegenbauer(dimension).harmonics(degree), power) / energy;
    }

    /** Returns what some steps need. All work on the same rows, and their times add up. */
    double cost(List<DegreeStep> steps) {
        return this == SAMPLES
                ? steps.stream().mapToDouble(DegreeStep::samples).max().orElseThrow()
                : steps.stream().mapToDouble(DegreeStep::queries).sum();
    }
}
