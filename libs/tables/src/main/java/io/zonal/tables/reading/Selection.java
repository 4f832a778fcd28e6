package io.zonal.tables.reading;

import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.source.MissingCodes;
import java.util.Map;
import java.util.Set;

/**
 * The user's choice of columns, by position.
 *
 * @param predictors those that may be predictors
 * @param insisted those that are not to be set aside
 * @param categorical those whose numbers are levels or classes
 * @param tags those that give each row's group, time and weight
 */
public record Selection(
        int target,
        Set<Integer> predictors,
        Set<Integer> insisted,
        Set<Integer> categorical,
        Map<Role, Integer> tags,
        MissingCodes codes) {
    boolean insistsOn(int column) {
        return insisted.contains(column) || categorical.contains(column);
    }
}
