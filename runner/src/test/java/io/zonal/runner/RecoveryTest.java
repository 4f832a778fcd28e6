package io.zonal.runner;

import static org.assertj.core.api.Assertions.assertThat;

import io.zonal.tables.Whitening;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The harmonic estimators recover a direction from about as few rows as the paper allows. */
@Tag("slow")
class RecoveryTest {
    private static final Zonal ZONAL = Zonal.create();

    @AfterAll
    static void close() {
        ZONAL.close();
    }

    private static double medianOverlap(int k, int dimension, int rows, String more) {
        FitOptions options = FitOptions.defaults()
                .withEstimator("unfolding:degree=" + k + more)
                .withTransformation("identity")
                .withWhitening(Whitening.OFF);
        return IntStream.range(0, 5)
                .mapToObj(seed -> ZONAL.simulate("sign-pattern:k=" + k, "normalized", dimension, rows, seed))
                .mapToDouble(data -> ZONAL.overlap(
                        data.directions(), ZONAL.fit(data, options).directions()))
                .sorted()
                .toArray()[2];
    }

    @ParameterizedTest
    @CsvSource({"3, 64, 4200, 0.975", "4, 32, 4100, 0.985", "5, 12, 1500, 0.99"})
    void unfoldingRecoversSignPatterns(int k, int dimension, int rows, double target) {
        assertThat(medianOverlap(k, dimension, rows, "")).isGreaterThan(target);
    }

    @Test
    void removingTheDiagonalHelpsWhenRowsAreFew() {
        assertThat(medianOverlap(3, 64, 1050, "")).isGreaterThan(medianOverlap(3, 64, 1050, ",diagonal=kept"));
    }
}
