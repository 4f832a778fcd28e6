package io.zonal.validation.directions;

import io.zonal.api.Subspace;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Problem;

/** How an entry is fitted again on all rows, if it wins. */
@FunctionalInterface
public interface Refit {
    /** Takes the directions that did best on held-out rows, and the whole problem at their rank. */
    Estimate from(Subspace confirmed, Problem problem);
}
