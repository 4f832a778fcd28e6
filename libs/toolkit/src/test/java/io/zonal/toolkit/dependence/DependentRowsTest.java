package io.zonal.toolkit.dependence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Vectors;
import io.zonal.api.data.RowTags;
import io.zonal.api.data.RowTags.Kind;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DependentRowsTest {

    @Test
    void aShuffleMovesGroupsWholeAndInTheirOrderOfTime() {
        RowTags tags = RowTags.none()
                .with(
                        Kind.GROUP,
                        IntStream.range(0, 31).mapToDouble(row -> row % 10).toArray())
                .with(
                        Kind.TIME,
                        IntStream.range(0, 31)
                                .map(row -> row / 10)
                                .asDoubleStream()
                                .toArray());
        GroupShuffle shuffle = new GroupShuffle(RowGroups.of(tags, 31));
        int[] rows = shuffle.rows();
        int[] order = shuffle.order(new SplittableRandom(1));
        assertThat(rows).hasSize(30).doesNotContain(30);
        assertThat(order)
                .doesNotHaveDuplicates()
                .isNotEqualTo(IntStream.range(0, 30).toArray());
        for (int k = 0; k < 30; k++) {
            assertThat(rows[order[k]] / 10).isEqualTo(rows[k] / 10);
            assertThat(rows[order[k]] % 10).isEqualTo(rows[order[k - k % 3]] % 10);
        }
    }

    /** R gives t.test(c(1, 2, 3, 4, 5, 6), alternative = "greater")$p.value as 0.002967. */
    @Test
    void theEvidenceOfFewGroupsFollowsStudentsLaw() {
        RowTags tags = RowTags.none().with(Kind.GROUP, new double[] {0, 1, 2, 3, 4, 5, 5});
        assertThat(RowGroups.of(tags, 7)
                        .evidence(new double[] {1, 2, 3, 4, 5, 2, 4})
                        .pValue())
                .isCloseTo(0.002967, within(0.0006));
    }

    @Test
    void theFilterGivesBackTheStepsOfARandomWalk() {
        double[] steps = Vectors.gaussian(2000, new SplittableRandom(2));
        double[] walk = steps.clone();
        Arrays.parallelPrefix(walk, Double::sum);
        RowTags tags = RowTags.none()
                .with(
                        Kind.TIME,
                        IntStream.range(0, 2000).mapToDouble(row -> row / 200.0).toArray());
        double[] filtered = SerialFilter.fittedTo(new double[][] {walk}, tags).apply(walk);
        assertThat(Vectors.dot(Vectors.unit(filtered), Vectors.unit(steps))).isGreaterThan(0.99);
        assertThat(RowGroups.of(RowTags.none(), 2000)
                        .driftFilter(new double[][] {walk})
                        .apply(walk))
                .isEqualTo(walk);
    }
}
