package io.zonal.simulation.sweep;

import io.zonal.tables.Whitening;
import java.io.Serializable;

/**
 * One estimator, with its settings, on one link and input law.
 *
 * @param transform the spec of a transformation, or empty for the default
 * @param knownLink whether the estimator is told the link
 * @param choosesRank whether it has to find the number of directions, too
 */
public record Series(
        String estimator,
        String transform,
        boolean knownLink,
        Whitening whiten,
        boolean choosesRank,
        String link,
        String inputs)
        implements Serializable {}
