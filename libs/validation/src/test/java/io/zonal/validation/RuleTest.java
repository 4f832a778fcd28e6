package io.zonal.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Vectors;
import io.zonal.api.data.RowTags;
import io.zonal.toolkit.dependence.RowGroups;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The rule, on tables of losses. The constant loses 1 on each row. */
class RuleTest {
    private static final int ROWS = 400;

    private final Rule rule = new Rule(level(1), RowGroups.of(RowTags.none(), ROWS));

    private static double[] losses(IntToDoubleFunction ofRow) {
        return IntStream.range(0, ROWS).mapToDouble(ofRow).toArray();
    }

    private static double[] level(double loss) {
        return losses(i -> loss);
    }

    @Test
    void theSimplestThatIsAboutAsGoodWins() {
        assertThat(rule.chooseAmongEquals(List.of(level(0.6), level(0.501), level(0.5))))
                .isEqualTo(1);
        assertThat(rule.chooseAmongEquals(List.of(level(0.6), level(0.52), level(0.5))))
                .isEqualTo(2);
        assertThat(rule.chooseAmongEquals(List.of(level(0.5), level(0.5), level(0.7))))
                .isZero();
    }

    /** An index costs 1% of the 0.5 that is left, so a lead of 0.0125 pays for two and not for three. */
    @Test
    void eachIndexHasItsPrice() {
        Rule.Entry one = new Rule.Entry(level(0.5125), 1);

        assertThat(rule.choose(List.of(one, new Rule.Entry(level(0.5), 3)))).isEqualTo(1);
        assertThat(rule.choose(List.of(one, new Rule.Entry(level(0.5), 4)))).isZero();
    }

    @Test
    void theIndexThatCannotBeDrawnCostsMost() {
        assertThat(IntStream.rangeClosed(1, 6).mapToDouble(rank -> Rule.complexity(rank, false)))
                .containsExactly(1.0, 2.0, 3.0, 6.0, 6.5, 7.0);
        assertThat(Rule.complexity(1, true)).isEqualTo(1.25);
    }

    /** The standard error of each lead is 0.1. */
    @Test
    void aClearLeadIsTwoStandardErrors() {
        double[] noisy = losses(i -> 0.6 + (i % 2 == 0 ? 2 : -2));

        assertThat(rule.clearlyBeats(level(0.45), noisy)).isFalse();
        assertThat(rule.clearlyBeats(level(0.35), noisy)).isTrue();
    }

    @Test
    void aWeakSignalIsNotGivenAway() {
        assertThat(rule.chooseAmongEquals(List.of(level(0.982), level(0.98)))).isEqualTo(1);
    }

    @Test
    void withNextToNoNoiseATinyLossDoesNotCallForMore() {
        assertThat(rule.chooseAmongEquals(List.of(level(2e-5), level(1e-7)))).isZero();
        assertThat(rule.chooseAmongEquals(List.of(level(2e-3), level(1e-7)))).isEqualTo(1);
    }

    /** Both trail by 0.02 on average. The standard error of the second difference is 2 / sqrt(400). */
    @Test
    void aLeadThatMayBeLuckDoesNotCount() {
        assertThat(rule.chooseAmongEquals(List.of(level(0.52), level(0.5)))).isEqualTo(1);
        assertThat(rule.chooseAmongEquals(List.of(losses(i -> 0.52 + (i % 2 == 0 ? 2 : -2)), level(0.5))))
                .isZero();
    }

    @Test
    void aGroupIsOnePieceOfEvidence() {
        double[] byGroup = losses(i -> i < ROWS / 2 ? 1 : -1);
        RowTags groups = RowTags.none().with(RowTags.Kind.GROUP, losses(i -> Math.floor(i / 100.0)));

        assertThat(rule.difference(byGroup, level(0)).standardError())
                .isCloseTo(1 / Math.sqrt(ROWS - 1), within(1e-12));
        assertThat(new Rule(level(1), RowGroups.of(groups, ROWS))
                        .difference(byGroup, level(0))
                        .standardError())
                .isCloseTo(1 / Math.sqrt(3), within(1e-12));
    }

    @Test
    void modelsAreComparedOnTheRowsThatBothHave() {
        double[] whole = losses(i -> i < 100 ? 0.1 : 0.7);
        double[] ofEasyRows = losses(i -> i < 100 ? 0.2 : Double.NaN);

        assertThat(rule.chooseAmongEquals(List.of(ofEasyRows, whole))).isEqualTo(1);
        assertThat(rule.gain(ofEasyRows).mean()).isCloseTo(0.8, within(1e-12));
    }

    @Property(tries = 50, seed = "1")
    void theUnitOfTheLossPlaysNoPart(@ForAll long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        List<double[]> table =
                Stream.generate(() -> losses(i -> random.nextDouble())).limit(5).toList();
        Rule scaled = new Rule(level(1024), RowGroups.of(RowTags.none(), ROWS));

        assertThat(scaled.chooseAmongEquals(
                        table.stream().map(each -> Vectors.scaled(1024, each)).toList()))
                .isEqualTo(rule.chooseAmongEquals(table));
    }
}
