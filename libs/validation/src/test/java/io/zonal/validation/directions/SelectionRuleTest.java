package io.zonal.validation.directions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Subspace;
import io.zonal.api.data.RowTags;
import io.zonal.api.spi.Estimate;
import io.zonal.toolkit.dependence.RowGroups;
import io.zonal.validation.directions.SelectionRule.Pooled;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SelectionRuleTest {
    private static final int ROWS = 100;
    private static final Entry ONE = new Entry("a", 1, false);
    private static final Entry REFINED = new Entry("a+b", 1, true);
    private static final Entry TWO = new Entry("a", 2, false);

    /** Gains 1 on some rows. Its evidence is the root of their number, and its lead the root of the difference. */
    private static Attempt rightOn(int rows) {
        // The forecast is so small that its square is lost in the rounding.
        double[] forecasts = IntStream.range(0, ROWS)
                .mapToDouble(i -> i < rows ? 0x1p-40 : 0)
                .toArray();
        double[] outcomes = IntStream.range(0, ROWS).mapToDouble(i -> 0x1p39).toArray();
        return new Attempt(
                Subspace.none(3),
                Score.of(new double[][] {forecasts}, new double[][] {outcomes}, 1, RowGroups.of(RowTags.none(), ROWS)),
                (confirmed, problem) -> Estimate.of(confirmed));
    }

    private static SelectionRule rule(Map<Entry, Attempt> fold) {
        return new SelectionRule(List.of(fold), 0.01);
    }

    @Test
    void aFurtherDirectionNeedsAConvincingLead() {
        assertThat(rule(Map.of(ONE, rightOn(50), TWO, rightOn(55))).winner().map(Pooled::entry))
                .contains(ONE);
        assertThat(rule(Map.of(ONE, rightOn(50), TWO, rightOn(56))).winner().map(Pooled::entry))
                .contains(TWO);
    }

    @Test
    void eachDistinctForecastRaisesTheLimitForAnySignal() {
        Attempt weak = rightOn(6);
        SelectionRule shared = rule(Map.of(ONE, weak, REFINED, weak));
        SelectionRule distinct = rule(Map.of(ONE, weak, REFINED, rightOn(5)));
        assertThat(shared.signalLimit()).isCloseTo(2.3263, within(1e-4));
        assertThat(shared.winner()).isPresent();
        assertThat(distinct.signalLimit()).isCloseTo(2.5758, within(1e-4));
        assertThat(distinct.winner()).isEmpty();
    }

    @Test
    void anEntryMustRunOnEveryFold() {
        SelectionRule rule = new SelectionRule(
                List.of(Map.of(ONE, rightOn(20), REFINED, rightOn(90)), Map.of(ONE, rightOn(40))), 0.01);
        assertThat(rule.all()).extracting(Pooled::entry).containsExactly(ONE);
        assertThat(rule.all().get(0).score().gain()).isCloseTo(0.3, within(1e-12));
    }

    @Test
    void aPreferenceYieldsToALeadOfAStandardError() {
        SelectionRule tied = rule(Map.of(ONE, rightOn(50), REFINED, rightOn(50)));
        assertThat(tied.like(tied.winner().orElseThrow(), false).entry()).isEqualTo(ONE);
        assertThat(tied.like(tied.winner().orElseThrow(), true).entry()).isEqualTo(REFINED);
        SelectionRule clear = rule(Map.of(ONE, rightOn(50), REFINED, rightOn(52)));
        assertThat(clear.like(clear.winner().orElseThrow(), false).entry()).isEqualTo(REFINED);
    }
}
