package io.zonal.toolkit.dependence;

import io.zonal.api.data.Subsample;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** Random orders of some rows that keep how they depend on each other, and break only the tie between labels and predictors. */
public interface RowShuffle {

    /** Returns the shuffle that suits a subsample. A series whose label takes few values is shuffled in blocks. */
    static RowShuffle of(Subsample rows) {
        double[] labels = rows.labels().column(0);
        return rows.tags().areSeries() && Arrays.stream(labels).distinct().count() >= SeriesShuffle.FEWEST_VALUES
                ? new SeriesShuffle(labels, rows.tags())
                : new GroupShuffle(RowGroups.of(rows));
    }

    /** Returns the rows that take part. Independent ones all do, in their order. */
    int[] rows();

    /** Returns, for each row that takes part, the position among those of the one whose label it gets. */
    int[] order(RandomGenerator random);

    /** Returns the same for the one whose predictors it gets. */
    default int[] orderOfPredictors(RandomGenerator random) {
        return order(random);
    }

    /** Returns the values of the rows that take part. */
    default double[] select(double[] values) {
        return Arrays.stream(rows()).mapToDouble(i -> values[i]).toArray();
    }
}
