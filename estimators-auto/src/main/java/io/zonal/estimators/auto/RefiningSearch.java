package io.zonal.estimators.auto;

import io.zonal.api.core.Core;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Trait;
import io.zonal.toolkit.scatter.Ellipticity;
import io.zonal.validation.directions.DirectionSearch;
import io.zonal.validation.directions.Entry;
import io.zonal.validation.directions.Fold;
import java.util.Comparator;
import java.util.Optional;

/** The search of {@code auto}: every starter within its budget, and every refiner from each of those. */
record RefiningSearch(Candidates candidates, Core core) implements DirectionSearch {
    @Override
    public Run on(Fold fold) {
        return new RankByRank(candidates, fold, core);
    }

    /** Prefers degree 2, which sees even links as well as most others. */
    @Override
    public Optional<Estimator> fallback(int rank) {
        return candidates.starters().stream()
                .filter(starter -> starter.reaches(rank) && !starter.step().has(Trait.NEEDS_START))
                .max(Comparator.comparing(starter -> starter.degree() == 2))
                .map(Candidate::step);
    }

    /** An estimator for wide tables assumes a structure, such as few columns, that nothing has confirmed. */
    @Override
    public Optional<Estimator> forScarceRows(Entry entry) {
        return candidates.starters().stream()
                .filter(starter -> starter.name().equals(entry.name())
                        && starter.step().has(Trait.NEEDS_ALL_ROWS)
                        && !starter.step().has(Trait.HANDLES_WIDE))
                .findFirst()
                .map(Candidate::step);
    }

    @Override
    public boolean looksAhead() {
        return candidates.starters().stream().anyMatch(Candidate::addsDirections);
    }

    /** Predictors that are far from elliptical bias moments, and refining removes that. Elsewhere it adds variance. */
    @Override
    public boolean prefersRefined(Problem problem) {
        return Ellipticity.isFar(problem, core);
    }
}
