package io.zonal.validation.directions;

/**
 * One way to get some number of directions. Its scores are pooled over the folds.
 *
 * @param refined whether the directions were improved from a start, or come straight from the rows
 */
public record Entry(String name, int rank, boolean refined) {}
