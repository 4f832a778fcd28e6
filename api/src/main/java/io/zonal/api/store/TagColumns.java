package io.zonal.api.store;

import io.zonal.api.data.RawBlock;
import io.zonal.api.data.RowTags;
import java.util.Arrays;
import java.util.List;

/** Tags are stored as further columns, after the predictors. */
public final class TagColumns {

    private TagColumns() {}

    /** Returns the rows with their last columns as tags of some kinds. */
    public static RawBlock split(RawBlock stored, List<RowTags.Kind> kinds) {
        double[][] predictors = new double[stored.dimension() - kinds.size()][];
        Arrays.setAll(predictors, stored::column);
        RowTags tags = RowTags.none();
        for (int k = 0; k < kinds.size(); k++) {
            tags = tags.with(kinds.get(k), stored.column(predictors.length + k));
        }
        return new RawBlock(predictors, stored.labels()).withTags(tags);
    }
}
