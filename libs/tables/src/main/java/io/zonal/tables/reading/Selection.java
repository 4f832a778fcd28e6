package io.zonal.tables.reading;

import java.util.Set;

/**
 * The user's choice of columns, by position.
 *
 * @param predictors those that may be predictors
 * @param insisted those that are not to be set aside
 * @param categorical those whose numbers are levels or classes
 */
public record Selection(int target, Set<Integer> predictors, Set<Integer> insisted, Set<Integer> categorical) {
    boolean insistsOn(int column) {
        return insisted.contains(column) || categorical.contains(column);
    }
}
