package io.zonal.diagnostics.rows;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class SuspectColumnsTest {
    private final RandomGenerator random = new SplittableRandom(1);
    private final double[] celsius = random.doubles(300, 5, 35).toArray();

    private double[] of(DoubleUnaryOperator function) {
        return Arrays.stream(celsius).map(function).toArray();
    }

    private List<Double> codesAmong(double... extra) {
        return LikelyCodes.among(DoubleStream.concat(Arrays.stream(celsius), Arrays.stream(extra))
                .sorted()
                .toArray());
    }

    @Test
    void theTargetInAnotherUnitOrScaleIsALeakAndAGoodPredictorIsNot() {
        NumberRows numbers = NumberRows.of(
                celsius, of(c -> Math.rint(1.8 * c + 32)), of(c -> c + 2 * random.nextGaussian()), of(Math::log));

        assertThat(Leaks.among(numbers.rows(), numbers.table()).orElseThrow().text())
                .contains("'x1'", "'x3'")
                .doesNotContain("'x2'");
    }

    @Test
    void aFarValueIsACodeIfItIsSpeltLikeOneOrRepeats() {
        assertThat(codesAmong(-999, 99, 99)).containsExactly(-999.0, 99.0);
        assertThat(codesAmong(-1, -1)).containsExactly(-1.0);
        assertThat(codesAmong(500, 500, 500)).containsExactly(500.0);
        assertThat(codesAmong(500)).isEmpty();
        assertThat(codesAmong(36, 36, 36)).isEmpty();
    }
}
