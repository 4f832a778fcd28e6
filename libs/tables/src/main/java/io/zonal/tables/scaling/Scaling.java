package io.zonal.tables.scaling;

import io.zonal.api.Matrix;
import io.zonal.api.core.AffineMap;
import io.zonal.tables.coding.DroppedInput;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How inputs become the samples that estimators see.
 *
 * @param moments a row of the means of the inputs and one of their standard deviations, if they were needed for that
 */
public record Scaling(AffineMap map, String note, Optional<Matrix> moments, List<DroppedInput> dropped) {
    /** Returns the same with another map, which gives more inputs no loading. */
    public Scaling dropping(List<DroppedInput> more, AffineMap without) {
        return new Scaling(
                without,
                note,
                moments,
                Stream.concat(dropped.stream(), more.stream()).toList());
    }
}
