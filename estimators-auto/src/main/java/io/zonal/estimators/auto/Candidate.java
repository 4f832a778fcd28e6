package io.zonal.estimators.auto;

import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Trait;
import io.zonal.toolkit.chains.ChainStep;

/**
 * One estimator to try.
 *
 * @param name what its entries are called
 * @param degree its harmonic degree, or 0
 */
record Candidate(String name, int degree, ChainStep step) {
    boolean addsDirections() {
        return step.has(Trait.ADDS_DIRECTIONS);
    }

    String nameAt(int rank) {
        return rank == 1 ? name : name + " at higher ranks";
    }

    boolean reaches(int rank) {
        return rank <= step.highestRank();
    }

    Candidate continuedBy(Estimator next) {
        return new Candidate(name, degree, new ChainStep(step.spec(), step.traits(), next));
    }
}
