package io.zonal.planner;

import java.util.List;

/** One step towards all directions of a link: the degree that it works at, how many it adds, and its bounds, up to constants. */
public record DegreeStep(int degree, int directions, double samples, double queries) {
    /**
     * The weakest direction decides. Degree 1 needs only {@code sqrt(d)} rows if it is boosted, as a lone index can be.
     *
     * @param dimension that which the known directions leave
     * @param energies those of the directions that it adds, the largest first
     */
    static DegreeStep of(int degree, int dimension, List<Double> energies, boolean isLoneIndex) {
        double weakest = energies.get(energies.size() - 1);
        return new DegreeStep(
                degree,
                energies.size(),
                (degree == 1 && !isLoneIndex ? Goal.TIME : Goal.SAMPLES).cost(dimension, degree, weakest),
                Goal.TIME.cost(dimension, degree, weakest));
    }

    /** Returns the same with no fewer rows than predictors, and the time to read those. */
    DegreeStep atLeast(int dimension) {
        double rows = Math.max(dimension, samples);
        return new DegreeStep(degree, directions, rows, Math.max(dimension * rows, queries));
    }
}
