package io.zonal.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.data.RowTags;
import io.zonal.model.explain.CostCurve;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class CostsTest {
    @Property(tries = 200, seed = "1")
    void noThresholdCostsLessThanTheBest(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 40) int count,
            @ForAll @IntRange(min = 1, max = 9) int missing) {
        RandomGenerator random = new SplittableRandom(seed);
        double[] chances =
                random.ints(count, 0, 20).mapToDouble(k -> k / 20.0 + 0.013).toArray();
        double[] labels = Arrays.stream(chances)
                .map(chance -> random.nextDouble() < chance ? 1 : 0)
                .toArray();
        DoubleUnaryOperator cost = threshold -> IntStream.range(0, count)
                .mapToDouble(i -> chances[i] >= threshold ? 2 * (1 - labels[i]) : missing * labels[i])
                .average()
                .orElseThrow();
        CostCurve curve = new Costs(chances, labels, RowTags.none(), 2, missing).curve("yes");
        assertThat(curve.best().cost())
                .isCloseTo(
                        IntStream.rangeClosed(0, 100)
                                .mapToDouble(k -> cost.applyAsDouble(k / 100.0))
                                .min()
                                .orElseThrow(),
                        within(1e-12));
        assertThat(curve.calibrated().threshold()).isEqualTo(2.0 / (2 + missing));
        assertThat(curve.table())
                .contains(curve.best())
                .allSatisfy(point ->
                        assertThat(point.cost()).isCloseTo(cost.applyAsDouble(point.threshold()), within(1e-12)));
    }
}
