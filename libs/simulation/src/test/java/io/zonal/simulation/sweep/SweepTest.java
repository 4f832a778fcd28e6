package io.zonal.simulation.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.zonal.api.BadInputException;
import io.zonal.api.Seeds;
import io.zonal.tables.Whitening;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SweepTest {
    private static final Series SERIES = new Series("linear", "", false, Whitening.AUTO, false, "linear", "gaussian");

    private static Experiment search(int seeds, Integer... dimensions) {
        return new Experiment(SERIES, List.of(dimensions), List.of(), SampleSize.parse("1e9"), 0, seeds, 0.8);
    }

    /** A made-up estimator whose median overlap is 0.8 at exactly 3 d^1.7 rows, and whose time is m d. */
    private static Outcome outcome(Run run) {
        double noise = 0.3 * (Seeds.uniform(run.seed(), run.dimension()) - 0.5);
        double excess = Math.log(run.samples() / (3 * Math.pow(run.dimension(), 1.7))) + noise;
        return new Outcome(
                run, Outcome.Status.OK, 0.8 + 0.2 * Math.tanh(excess), 1, run.cells() * 1e-9, "", List.of(), List.of());
    }

    private static ScalingLaw run(Experiment experiment, List<Outcome> known, List<Outcome> made) {
        return new Sweep(List.of(experiment))
                .run(
                        known,
                        (runs, listener) -> runs.forEach(run -> listener.accept(outcome(run))),
                        (outcome, left) -> made.add(outcome))
                .get(0);
    }

    @Test
    void aSearchFindsThePlantedThresholdsAndExponents() {
        ScalingLaw scaling = run(search(40, 10, 30, 100, 300), List.of(), new ArrayList<>());

        assertThat(scaling.thresholds())
                .hasSize(4)
                .allSatisfy(threshold -> assertThat(threshold.samples().value())
                        .isCloseTo(3 * Math.pow(threshold.dimension(), 1.7), withinPercentage(8)));
        Interval rows = scaling.sampleExponent().orElseThrow();
        assertThat(1.7).isBetween(rows.lower(), rows.upper());
        assertThat(rows.upper() - rows.lower()).isBetween(0.005, 0.1);
        assertThat(scaling.workExponent().orElseThrow().value()).isCloseTo(2.7, within(0.05));
    }

    @Property(tries = 20, seed = "6")
    void aSweepThatIsCutAnywhereGoesOnWithTheRunsThatAreLeft(@ForAll @IntRange(max = 99) int percent) {
        List<Outcome> whole = new ArrayList<>();
        ScalingLaw expected = run(search(4, 8, 20), List.of(), whole);
        int cut = whole.size() * percent / 100;
        List<Outcome> rest = new ArrayList<>();

        assertThat(run(search(4, 8, 20), whole.subList(0, cut), rest)).isEqualTo(expected);
        assertThat(rest).containsExactlyInAnyOrderElementsOf(whole.subList(cut, whole.size()));
    }

    @Test
    void aSearchGivesUpAtItsLimit() {
        Experiment experiment = new Experiment(SERIES, List.of(100), List.of(), SampleSize.parse("20d"), 0, 3, 0.8);
        ScalingLaw scaling = run(experiment, List.of(), new ArrayList<>());

        assertThat(scaling.thresholds()).isEmpty();
        assertThat(scaling.cells()).isNotEmpty().allMatch(cell -> cell.samples() <= 2000);
    }

    @ParameterizedTest
    @CsvSource({"4000,4000", "1e5,100000", "10d,160", "2d^1.5,128", "d^2,256", "0.5 * d,8"})
    void sizesMayGrowWithTheDimension(String text, long rows) {
        assertThat(SampleSize.parse(text).at(16)).isEqualTo(rows);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-4", "d^", "2x", "1e99", "2"})
    void otherSizesAreRefused(String text) {
        assertThatThrownBy(() -> SampleSize.parse(text).at(16)).isInstanceOf(BadInputException.class);
    }
}
