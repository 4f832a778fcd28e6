package io.zonal.core.simd.samples;

import static org.assertj.core.api.Assertions.assertThat;

import io.zonal.api.data.RowTags;
import io.zonal.api.data.RowTags.Kind;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class FoldRuleTest {
    private static final int ROWS = 1000;

    private static RowTags tags(Kind kind, IntToDoubleFunction value) {
        return RowTags.none()
                .with(kind, IntStream.range(0, ROWS).mapToDouble(value).toArray());
    }

    private static int[] kept(long seed, RowTags tags, double from, double to) {
        return IntStream.range(0, ROWS)
                .filter(row -> new FoldRule(seed).keeps(row, tags, row, from, to))
                .toArray();
    }

    @Property(tries = 20, seed = "1")
    void eachFifthHoldsAFifthOfTheGroupsWhole(@ForAll long seed) {
        RowTags tags = tags(Kind.GROUP, row -> row % 10);
        for (int k = 0; k < 5; k++) {
            int[] held = kept(seed, tags, k / 5.0, (k + 1) / 5.0);
            assertThat(held).hasSize(ROWS / 5);
            assertThat(Arrays.stream(held).map(row -> row % 10).distinct()).hasSize(2);
            assertThat(kept(seed, tags, (k + 1) / 5.0, 1 + k / 5.0))
                    .hasSize(ROWS - held.length)
                    .doesNotContain(held);
        }
    }

    @Property(tries = 20, seed = "2")
    void trainingRowsStayAGapAwayFromHeldOutTimes(@ForAll long seed) {
        RowTags tags = tags(Kind.TIME, row -> (row + 0.5) / 100);
        int[] held = kept(seed, tags, 0.2, 0.4);
        int[] training = kept(seed, tags, 0.4, 1.2);
        assertThat(held).hasSize(200);
        assertThat(Arrays.stream(training)
                        .flatMap(row -> Arrays.stream(held).map(other -> Math.abs(row - other)))
                        .min())
                .hasValue(21);
        assertThat(training.length).isBetween(700, 780);
    }
}
