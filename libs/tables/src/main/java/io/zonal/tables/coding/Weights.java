package io.zonal.tables.coding;

import io.zonal.api.Vectors;
import io.zonal.api.data.Reducer;
import io.zonal.api.data.RowTags.Kind;

/** Brings the user's weights to a mean of 1, so that their unit plays no part. Whole ones are also kept, as numbers of copies. */
final class Weights {

    private Weights() {}

    static CodedTable scaled(CodedTable table) {
        double[] totals = table.values().accumulate(Reducer.summing(2, (sums, block, kernels) -> {
            for (double weight : block.tags().get(Kind.WEIGHT)) {
                sums[0] += weight;
                sums[1] += weight == Math.rint(weight) ? 0 : 1;
            }
        }));
        double factor = table.rows() / totals[0];
        boolean areWhole = totals[1] == 0;
        return table.retagged(tags -> (areWhole ? tags.with(Kind.COPIES, tags.get(Kind.WEIGHT)) : tags)
                .with(Kind.WEIGHT, Vectors.scaled(factor, tags.get(Kind.WEIGHT))));
    }
}
