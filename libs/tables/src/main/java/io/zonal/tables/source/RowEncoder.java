package io.zonal.tables.source;

import io.zonal.api.data.RowTags;
import java.io.Serializable;
import java.util.List;

/** Turns the cells of a row into numbers, with NaN for a gap. */
public interface RowEncoder extends Serializable {
    /** Returns the number of predictors that it writes. */
    int width();

    /** Returns the tags that it writes after them. */
    List<RowTags.Kind> tags();

    /** Writes a row's predictors and tags, adds its gaps to the count of each column of the source, and returns its target, or NaN to leave it out. */
    double encode(Row row, double[] predictors, long[] gaps);
}
