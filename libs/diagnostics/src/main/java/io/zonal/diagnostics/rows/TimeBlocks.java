package io.zonal.diagnostics.rows;

import io.zonal.api.data.RowTags;
import io.zonal.api.data.RowTags.Kind;
import io.zonal.tables.coding.CodedTable;
import io.zonal.validation.Folds;
import java.util.Arrays;

/** Measures time in blocks, each with as many different times as the others, and a few times as long as the series remembers. */
final class TimeBlocks implements CodedTable.Tagging {

    private static final long serialVersionUID = 1;
    private static final int MEMORIES_PER_BLOCK = 3;

    /** Fewer blocks would leave a fold only one. */
    private static final int FEWEST = 10;

    /** More would make the tests no sharper, and would trust the estimate of a short memory too far. */
    private static final int MOST = 100;

    private final Kind source;
    private final double[] times;
    private final int count;

    /** Takes the tag that orders the rows, and a sample in that order. */
    TimeBlocks(Kind source, TimeSeries series) {
        this.source = source;
        this.times =
                Arrays.stream(series.times()).map(time -> time + 0.0).distinct().toArray();
        int cycles = (int) (series.times().length / (MEMORIES_PER_BLOCK * series.memory() * Folds.COUNT));
        this.count = Math.min(times.length, Math.max(FEWEST, Math.min(MOST, Folds.COUNT * cycles)));
    }

    int count() {
        return count;
    }

    @Override
    public RowTags apply(RowTags tags) {
        return tags.with(
                Kind.TIME, Arrays.stream(tags.get(source)).map(this::inBlocks).toArray());
    }

    /** A time that the sample lacks lies on the line between its neighbours. */
    private double inBlocks(double time) {
        int at = Arrays.binarySearch(times, time + 0.0);
        int above = -at - 1;
        double position = at >= 0
                ? at
                : above == 0 || above == times.length
                        ? Math.min(above, times.length - 1)
                        : above - (times[above] - time) / (times[above] - times[above - 1]);
        return (position + 0.5) * count / times.length;
    }
}
