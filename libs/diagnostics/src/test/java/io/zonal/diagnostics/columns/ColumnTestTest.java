package io.zonal.diagnostics.columns;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ColumnTestTest {
    private static List<Double> selected(List<Double> pValues, double rate) {
        List<ColumnTest> tests = pValues.stream()
                .map(p -> new ColumnTest(new ColumnSet(List.of(0), List.of()), 1 - p, 0, p, false))
                .toList();
        return ColumnTest.selecting(tests, rate).stream()
                .filter(ColumnTest::isSelected)
                .map(ColumnTest::pValue)
                .toList();
    }

    /** The example of Benjamini and Hochberg (1995), in which Bonferroni's rule takes only three. */
    @Test
    void selectsFourOfTheFifteenPublishedTests() {
        List<Double> published = List.of(
                0.0001, 0.0004, 0.0019, 0.0095, 0.0201, 0.0278, 0.0298, 0.0344, 0.0459, 0.3240, 0.4262, 0.5719, 0.6528,
                0.7590, 1.0);

        assertThat(selected(published, 0.05)).containsExactly(0.0001, 0.0004, 0.0019, 0.0095);
    }

    /** A test is selected if some p-value at or above its own, times the tests over those at or below that, is within the rate. */
    @Property(tries = 300, seed = "1")
    void selectsThoseWhoseAdjustedPValueIsWithinTheRate(@ForAll Random random) {
        List<Double> all = random.doubles(1 + random.nextInt(12))
                .map(u -> u * u * u)
                .boxed()
                .toList();

        assertThat(selected(all, 0.1))
                .containsExactlyInAnyOrderElementsOf(all.stream()
                        .filter(own -> all.stream()
                                .anyMatch(p -> p >= own
                                        && p
                                                        * all.size()
                                                        / all.stream()
                                                                .filter(other -> other <= p)
                                                                .count()
                                                <= 0.1))
                        .toList());
    }
}
