package io.zonal.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.EstimatorProvider;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Spec;
import io.zonal.api.spi.Trait;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/**
 * What every estimator must do. Extend it, name the provider, and give a problem that it finds easy. All samples
 * serialize their block functions, so an estimator that passes can run on distributed rows.
 */
public abstract class EstimatorContract {
    private static final double SAME = 1e-4;

    /** Returns a new provider. */
    protected abstract EstimatorProvider provider();

    /** Draws a problem that the estimator solves with an overlap of at least 0.9. */
    protected abstract Planted easyProblem(long seed);

    /** Returns the spec under test; by default the provider's name alone. */
    protected String spec() {
        return provider().name();
    }

    /** Its name can be typed, and it says what it does in one line. */
    @Example
    public void describesItself() {
        assertThat(Spec.isName(provider().name()))
                .as("the name is lower-case words and hyphens")
                .isTrue();
        assertThat(provider().summary()).isNotBlank().hasLineCount(1);
        assertThat(provider().options().stream().map(Option::name)).doesNotHaveDuplicates();
    }

    /** It returns as many directions as asked for, close to the truth. */
    @Property(tries = 4, seed = "1", shrinking = ShrinkingMode.OFF)
    public void solvesAnEasyProblem(@ForAll long seed) {
        Planted planted = easyProblem(seed);
        Estimate estimate = estimate(planted, TestCore.get());
        assertThat(estimate.subspace().rank()).isEqualTo(planted.truth().rank());
        assertThat(planted.overlap(estimate)).isGreaterThanOrEqualTo(0.9);
    }

    /** One seed gives one answer, to the last bit, on any number of threads. */
    @Property(tries = 2, seed = "2", shrinking = ShrinkingMode.OFF)
    public void repeatsItselfOnAnyNumberOfThreads(@ForAll long seed) {
        Planted planted = easyProblem(seed);
        assertThat(estimate(planted, TestCore.withThreads(3)).subspace().basis())
                .isEqualTo(estimate(planted, TestCore.get()).subspace().basis());
    }

    /** Sorting the rows changes nothing but rounding. */
    @Property(tries = 2, seed = "3", shrinking = ShrinkingMode.OFF)
    public void ignoresRowOrder(@ForAll long seed) {
        Planted planted = easyProblem(seed);
        Core core = TestCore.get();
        assertSame(
                estimate(planted.sortedByLabel(), core).subspace(),
                estimate(planted, core).subspace());
    }

    /** If it is {@link Trait#EQUIVARIANT}, rotating the inputs rotates its answer. */
    @Property(tries = 2, seed = "4", shrinking = ShrinkingMode.OFF)
    public void rotatesWithItsInputs(@ForAll long seed) {
        if (provider().traits().has(Trait.EQUIVARIANT)) {
            Planted planted = easyProblem(seed);
            Core core = TestCore.get();
            int d = planted.truth().dimension();
            Matrix rotation =
                    Subspace.random(d, d, Seeds.generator(seed, "rotation")).basis();
            Matrix expected = estimate(planted, core).subspace().basis().times(rotation.transpose());
            assertSame(estimate(planted.rotated(rotation), core).subspace(), Subspace.spanning(expected));
        }
    }

    private Estimate estimate(Planted planted, Core core) {
        return TestCore.create(provider(), spec()).estimate(planted.problem(core));
    }

    private static void assertSame(Subspace actual, Subspace expected) {
        assertThat(TestCore.get().algebra().overlap(actual, expected)).isCloseTo(1, within(SAME));
    }
}
