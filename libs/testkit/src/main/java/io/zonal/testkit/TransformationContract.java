package io.zonal.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.spi.Transformation;
import io.zonal.api.spi.Transformed;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** What every transformation must do. Extend it, name the provider, and give a problem of rank 1 with signal at a degree. */
public abstract class TransformationContract extends SolverContract<Transformation> {
    /** Standard errors that chance does not reach. */
    private static final double CLEAR = 5;

    /** For the test engine. */
    protected TransformationContract() {}

    /** Returns the harmonic degree at which the easy problem has signal. */
    protected abstract int degree();

    @Override
    final Object behaviour(Transformation transformation) {
        return labels(transformation, easyProblem(0), TestCore.get());
    }

    /** It keeps the rows, and gives finite labels with a mean square of about 1 or less. */
    @Property(tries = 2, seed = "1", shrinking = ShrinkingMode.OFF)
    public void relabelsEveryRowAtUnitScale(@ForAll long seed) {
        Planted planted = easyProblem(seed);
        Matrix labels = labels(instance(), planted, TestCore.get());
        assertThat(labels.rows()).as("the rows").isEqualTo(planted.y().length);
        for (int k = 0; k < labels.columns(); k++) {
            assertThat(Vectors.dot(labels.column(k), labels.column(k)) / labels.rows())
                    .as("the mean square")
                    .isBetween(0.0, 2.0);
        }
    }

    /** Its first label correlates with the harmonic of the true direction; positively, if it says so. */
    @Property(tries = 2, seed = "2", shrinking = ShrinkingMode.OFF)
    public void keepsTheSignal(@ForAll long seed) {
        Planted planted = easyProblem(seed);
        Transformed transformed = instance().apply(pose(planted, TestCore.get()), degree());
        double score = TestCore.get()
                .harmonics()
                .scores(transformed.samples(), degree(), planted.truth().basis())[0];
        assertThat(transformed.signKnown() ? score : Math.abs(score))
                .as("the score of the true direction")
                .isGreaterThan(CLEAR);
    }

    /** Neither the order of the rows nor the number of threads changes more than rounding. */
    @Property(tries = 2, seed = "3", shrinking = ShrinkingMode.OFF)
    public void ignoresRowOrderAndThreads(@ForAll long seed) {
        Planted planted = easyProblem(seed);
        assertThat(labels(instance(), planted.sortedByLabel(), TestCore.withThreads(3))
                        .column(0))
                .containsExactly(labels(instance(), planted, TestCore.get()).column(0), within(1e-3));
    }

    private Matrix labels(Transformation transformation, Planted planted, Core core) {
        return transformation
                .apply(pose(planted, core), degree())
                .samples()
                .subsample(planted.y().length, 0)
                .labels();
    }
}
