package io.zonal.tables.coding;

import io.zonal.tables.ColumnSummary.Role;

/**
 * What has become of a column of the source.
 *
 * @param reason why it was set aside, or what is odd about a predictor; or nothing
 * @param position its place in the coding, or -1
 */
public record ColumnUse(String name, Role role, String reason, long missing, boolean isCategorical, int position) {
    ColumnUse setAside(Role as, String why) {
        return new ColumnUse(name, as, why, missing, isCategorical, position);
    }
}
