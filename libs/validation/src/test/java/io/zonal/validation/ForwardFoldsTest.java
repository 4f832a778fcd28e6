package io.zonal.validation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ForwardFoldsTest {
    @Test
    void theLaterHalfIsCutIntoFive() {
        Folds folds = Folds.forward(IntStream.range(0, 10).asDoubleStream().toArray());

        assertThat(IntStream.range(0, 10).map(folds::of)).containsExactly(-1, -1, -1, -1, -1, 0, 1, 2, 3, 4);
        assertThat(IntStream.rangeClosed(0, Folds.ALL).map(folds::fittedRows)).containsExactly(5, 6, 7, 8, 9, 10);
    }

    @Property(tries = 30, seed = "1")
    void aModelSeesOnlyRowsBeforeThoseThatItHoldsOut(
            @ForAll long seed, @ForAll @IntRange(min = 5, max = 99) int different) {
        double[] times = new SplittableRandom(seed)
                .ints(60, 0, different)
                .asDoubleStream()
                .toArray();
        Folds folds = Folds.forward(times);

        assertThat(IntStream.range(0, times.length).filter(i -> folds.of(i) != Folds.NONE))
                .isNotEmpty()
                .allSatisfy(held -> assertThat(
                                IntStream.range(0, times.length).filter(i -> folds.isFitted(i, folds.of(held))))
                        .isNotEmpty()
                        .allMatch(i -> times[i] < times[held]));
    }
}
