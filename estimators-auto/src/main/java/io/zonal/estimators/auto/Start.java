package io.zonal.estimators.auto;

import io.zonal.api.Subspace;

/**
 * Directions for the refiners to go on from.
 *
 * @param name where they came from
 * @param together whether several of them showed only at once; their link is then too intricate for a draft
 */
record Start(String name, Subspace directions, boolean together) {}
