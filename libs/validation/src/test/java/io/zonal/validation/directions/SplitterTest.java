package io.zonal.validation.directions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zonal.api.BadInputException;
import io.zonal.api.data.Samples;
import io.zonal.testkit.TestCore;
import io.zonal.validation.Folds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SplitterTest {
    private static final int ROWS = 200;

    /** Returns rows that are known by their label. */
    private static Samples rows(IntToDoubleFunction label) {
        double[] y = IntStream.range(0, ROWS).mapToDouble(label).toArray();
        double[][] x = Arrays.stream(y).mapToObj(v -> new double[] {v, 1}).toArray(double[][]::new);
        return TestCore.samples(TestCore.get(), x, y);
    }

    private static List<Double> labels(Samples rows) {
        return Arrays.stream(rows.subsample(ROWS, 0).labels().column(0))
                .sorted()
                .boxed()
                .toList();
    }

    @Test
    void eachRowIsHeldOutOnceAndCopiesStayTogether() {
        Samples pasted = rows(i -> i % 100);
        List<Double> held = new ArrayList<>();
        for (int fold = 0; fold < Folds.COUNT; fold++) {
            Splitter.Parts parts = Splitter.split(pasted, fold, 1);
            assertThat(parts.training().rows() + parts.held().rows()).isEqualTo(ROWS);
            assertThat(labels(parts.training())).doesNotContainAnyElementsOf(labels(parts.held()));
            held.addAll(labels(parts.held()));
        }
        assertThat(held).containsExactlyInAnyOrderElementsOf(labels(pasted));
    }

    @Test
    void ignoresRowOrder() {
        assertThat(labels(Splitter.split(rows(i -> ROWS - 1 - i), 2, 1).held()))
                .isEqualTo(labels(Splitter.split(rows(i -> i), 2, 1).held()));
    }

    @Test
    void refusesCopiesOfOneRow() {
        assertThatThrownBy(() -> Splitter.split(rows(i -> 3), 0, 1)).isInstanceOf(BadInputException.class);
    }
}
