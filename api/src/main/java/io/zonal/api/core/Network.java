package io.zonal.api.core;

import io.zonal.api.Matrix;

/**
 * A link of some indices, each of which adds up the points of a row's cells.
 *
 * @param points one row for each {@linkplain SlotRows slot}, with its points in each index
 */
public record Network(Matrix points, LinkNetwork link) {}
