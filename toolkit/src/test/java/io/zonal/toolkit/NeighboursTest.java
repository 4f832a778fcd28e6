package io.zonal.toolkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class NeighboursTest {
    @Property(tries = 50, seed = "1")
    void agreesWithSortingByDistance(
            @ForAll @IntRange(min = 1, max = 4) int rank,
            @ForAll @IntRange(min = 1, max = 70) int count,
            @ForAll long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        Matrix points = Matrix.of(60, rank, (i, j) -> random.nextGaussian());
        double[] query = Vectors.gaussian(rank, random);
        int[] expected = IntStream.range(0, 60)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> IntStream.range(0, rank)
                        .mapToDouble(j -> Math.pow(points.get(i, j) - query[j], 2))
                        .sum()))
                .limit(count)
                .mapToInt(Integer::intValue)
                .toArray();
        assertThat(new Neighbours(points).nearest(query, count)).containsExactlyInAnyOrder(expected);
    }
}
