package io.zonal.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.RankTest;
import io.zonal.api.spi.Spec;
import io.zonal.api.spi.TableFacts;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Transformed;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** What every estimator must do. Extend it, name the provider, and give a problem that it solves to an overlap of 0.9. */
public abstract class EstimatorContract extends SolverContract<Estimator> {
    private static final double SOLVED = 0.9;
    private static final double SAME = 1e-4;

    /** For the test engine. */
    protected EstimatorContract() {}

    @Override
    final Object behaviour(Estimator estimator) {
        List<String> warnings = new CopyOnWriteArrayList<>();
        Problem problem = pose(easyProblem(0), TestCore.get()).withWarningsTo(warnings::add);
        Estimate estimate = estimator.estimate(has(Trait.CHOOSES_RANK) ? problem.withOpenRank() : problem);
        return List.of(
                estimate.directions(),
                estimate.rankTests().stream().map(RankTest::pValue).toList(),
                estimate.comparison().trials().stream()
                        .map(trial -> List.of(trial.estimator(), trial.rank(), trial.gain()))
                        .toList(),
                warnings);
    }

    /** It returns as many directions as asked for, close to the truth. */
    @Property(tries = 4, seed = "1", shrinking = ShrinkingMode.OFF)
    public void solvesAnEasyProblem(@ForAll long seed) {
        Planted planted = easyProblem(seed);
        assertSolves(planted, pose(planted, TestCore.get()));
    }

    /** If it {@link Trait#CHOOSES_RANK}, it finds the true one. */
    @Property(tries = 1, seed = "5", shrinking = ShrinkingMode.OFF)
    public void findsTheRank(@ForAll long seed) {
        if (appliesWith(Trait.CHOOSES_RANK)) {
            Planted planted = easyProblem(seed);
            assertSolves(planted, pose(planted, TestCore.get()).withRank(1).withOpenRank());
        }
    }

    /** If it is a {@link Trait#REFINER}, it reads its start, and improves on a rough one. */
    @Property(tries = 1, seed = "6", shrinking = ShrinkingMode.OFF)
    public void goesOnFromAStart(@ForAll long seed) {
        if (appliesWith(Trait.REFINER)) {
            Planted planted = easyProblem(seed);
            Problem problem = pose(planted, TestCore.get());
            Estimate fromRough = assertSolves(planted, problem.withStart(planted.roughly()));
            assertThat(instance().estimate(problem.withStart(planted.truth())).directions())
                    .as("the result from another start")
                    .isNotEqualTo(fromRough.directions());
        }
    }

    /** If it {@link Trait#ADDS_DIRECTIONS}, it completes a start that lacks a direction, and accepts one that lacks none. */
    @Property(tries = 1, seed = "7", shrinking = ShrinkingMode.OFF)
    public void addsToAStart(@ForAll long seed) {
        if (appliesWith(Trait.ADDS_DIRECTIONS)) {
            Planted planted = easyProblem(seed);
            Problem problem = pose(planted, TestCore.get());
            Subspace truth = planted.truth();
            if (truth.rank() > 1) {
                assertSolves(
                        planted,
                        problem.withStart(Subspace.spanning(truth.basis().firstRows(truth.rank() - 1))));
            }
            assertSolves(planted, problem.withStart(truth).withStage(Problem.Stage.POLISH));
        }
    }

    /** If it {@link Trait#TAKES_WEIGHTS}, rows of next to no weight do not lead it to their own directions. */
    @Property(tries = 1, seed = "8", shrinking = ShrinkingMode.OFF)
    public void countsRowsByTheirWeights(@ForAll long seed) {
        if (appliesWith(Trait.TAKES_WEIGHTS)) {
            Planted planted = easyProblem(seed);
            Core core = TestCore.get();
            assertSolves(
                    planted,
                    pose(planted, core).withSamples(planted.amongDecoys(core)).withFacts(TableFacts.of(0, true)));
        }
    }

    /** Asked for one more direction, it returns so many, unless its traits limit the rank. */
    @Property(tries = 1, seed = "9", shrinking = ShrinkingMode.OFF)
    public void reachesTheRankThatItClaims(@ForAll long seed) {
        Planted planted = easyProblem(seed);
        int highest =
                provider().traits(Options.of(provider(), Spec.parse(spec()))).highestRank();
        int rank = planted.truth().rank() + 1;
        assertThat(highest).as("the highest rank of its traits").isGreaterThanOrEqualTo(rank - 1);
        if (applies(highest >= rank && !has(Trait.NEEDS_LINK), "a rank above that of the easy problem")) {
            // Some estimators find one direction for each function of the label.
            Problem problem = pose(planted, TestCore.get())
                    .withRank(rank)
                    .withTransformation((posed, degree) -> Transformed.ofUnknownSign(posed.samples()
                            .withLabels(
                                    rank,
                                    (y, radius, waves) ->
                                            Arrays.setAll(waves, k -> Math.sin(y[0] + k * k * y[0] + k)))));
            Subspace start = Subspace.spanning(planted.roughly()
                    .basis()
                    .above(planted.roughly().complement().basis().firstRows(1)));
            assertThat(instance()
                            .estimate(has(Trait.NEEDS_START) ? problem.withStart(start) : problem)
                            .subspace()
                            .rank())
                    .as("the rank")
                    .isEqualTo(rank);
        }
    }

    /** One seed gives one answer, to the last bit, on any number of threads. */
    @Property(tries = 2, seed = "2", shrinking = ShrinkingMode.OFF)
    public void repeatsItselfOnAnyNumberOfThreads(@ForAll long seed) {
        Planted planted = easyProblem(seed);
        assertThat(estimate(planted, TestCore.withThreads(3)).basis())
                .isEqualTo(estimate(planted, TestCore.get()).basis());
    }

    /** Sorting the rows changes nothing but rounding. */
    @Property(tries = 2, seed = "3", shrinking = ShrinkingMode.OFF)
    public void ignoresRowOrder(@ForAll long seed) {
        Planted planted = easyProblem(seed);
        assertSame(estimate(planted.sortedByLabel(), TestCore.get()), estimate(planted, TestCore.get()));
    }

    /** If it is {@link Trait#EQUIVARIANT}, rotating the inputs rotates its answer. */
    @Property(tries = 2, seed = "4", shrinking = ShrinkingMode.OFF)
    public void rotatesWithItsInputs(@ForAll long seed) {
        if (appliesWith(Trait.EQUIVARIANT)) {
            Planted planted = easyProblem(seed);
            int d = planted.truth().dimension();
            Matrix rotation =
                    Subspace.random(d, d, Seeds.generator(seed, "rotation")).basis();
            Matrix expected = estimate(planted, TestCore.get()).basis().times(rotation.transpose());
            assertSame(estimate(planted.rotated(rotation), TestCore.get()), Subspace.spanning(expected));
        }
    }

    private boolean appliesWith(Trait trait) {
        return applies(has(trait), "the trait " + trait);
    }

    private Subspace estimate(Planted planted, Core core) {
        return instance().estimate(pose(planted, core)).subspace();
    }

    private Estimate assertSolves(Planted planted, Problem problem) {
        Estimate estimate = instance().estimate(problem);
        assertThat(estimate.subspace().rank())
                .as("the rank")
                .isEqualTo(planted.truth().rank());
        assertThat(planted.overlap(estimate)).as("the overlap").isGreaterThanOrEqualTo(SOLVED);
        return estimate;
    }

    private static void assertSame(Subspace actual, Subspace expected) {
        assertThat(TestCore.get().algebra().overlap(actual, expected)).isCloseTo(1, within(SAME));
    }
}
