package io.zonal.estimators.auto;

import static io.zonal.api.spi.Trait.ADDS_DIRECTIONS;
import static io.zonal.api.spi.Trait.AUTO_CANDIDATE;
import static io.zonal.api.spi.Trait.NEEDS_START;
import static io.zonal.api.spi.Trait.REFINER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zonal.api.BadInputException;
import io.zonal.api.Subspace;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Traits;
import io.zonal.api.spi.Trial;
import io.zonal.testkit.Planted;
import io.zonal.testkit.TestCore;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** What {@code auto} does with a catalogue that holds no built-in plugin. */
class StrangersTest {
    private static final int ROWS = 2500;
    private static final Traits FOLLOWING = Traits.of(AUTO_CANDIDATE, REFINER, NEEDS_START);

    private final Planted line = Planted.draw((g, radius, random) -> g[0] + random.nextGaussian(), 5, ROWS, 1);
    private final Stub right = answering("right", line.truth());

    private static Stub answering(String name, Subspace answer) {
        return new Stub(name, Traits.of(AUTO_CANDIDATE).upToRank(1), problem -> Estimate.of(answer));
    }

    private static Estimate auto(Planted planted, Stub... stubs) {
        return new Auto(Optional.of(4), Optional.of(6), 0.01, Stub.catalogue(stubs), TestCore.get())
                .estimate(planted.problem(TestCore.get()).withRank(1).withOpenRank());
    }

    @Test
    void aRefinerDraftsEachDistinctStartAndPolishesTheBestOnTrainingRows() {
        List<Problem> asked = new ArrayList<>();
        Stub idle = new Stub("idle", FOLLOWING, problem -> {
            asked.add(problem);
            return Estimate.of(problem.start().orElseThrow());
        });
        Subspace wrong = Subspace.spanning(line.truth().complement().direction(0));
        Estimate estimate = auto(line, answering("wrong", wrong), right, answering("same", line.truth()), idle);
        assertThat(estimate.comparison().trials())
                .extracting(Trial::estimator)
                .contains("wrong+idle", "right+idle", "same+idle");
        List<Problem> onFold =
                asked.stream().filter(each -> each.samples().rows() < ROWS).toList();
        assertThat(onFold)
                .extracting(Problem::stage)
                .containsExactly(Problem.Stage.DRAFT, Problem.Stage.DRAFT, Problem.Stage.POLISH);
        assertThat(line.overlap(Estimate.of(onFold.get(2).start().orElseThrow())))
                .isGreaterThan(0.999);
    }

    /** Gives the first true directions, notes the rank of each start, and counts how often it was continued. */
    private record Climbing(Subspace truth, int round, int promise, List<String> log) implements Estimator {
        @Override
        public Estimate estimate(Problem problem) {
            log.add(round + " from " + problem.start().map(Subspace::rank).orElse(0));
            // Short of the whole parity, it offers only directions that show nothing.
            Subspace source = problem.rank() == truth.rank() ? truth : truth.complement();
            return Estimate.of(Subspace.spanning(source.basis().firstRows(problem.rank())))
                    .withPromisedRank(promise)
                    .withContinuation(new Climbing(truth, round + 1, promise, log));
        }
    }

    @Test
    void aPromiseLeadsPastRanksThatShowNothing() {
        Planted parity = Planted.draw(Planted.link(3, g -> Math.signum(g[0] * g[1] * g[2])), 8, ROWS, 1);
        Traits adding = Traits.of(AUTO_CANDIDATE, ADDS_DIRECTIONS).upToRank(3);
        List<String> log = new ArrayList<>();
        Estimate promised = auto(parity, new Stub("adding", adding, new Climbing(parity.truth(), 1, 3, log)));
        assertThat(promised.subspace().rank()).isEqualTo(3);
        assertThat(log).startsWith("1 from 0", "2 from 1", "3 from 2").endsWith("1 from 3");
        Estimate silent = auto(parity, new Stub("adding", adding, new Climbing(parity.truth(), 1, 0, log)));
        assertThat(silent.subspace().rank()).isZero();
    }

    @Test
    void thoseThatRefuseAreSkippedWithANote() {
        Estimator refusing = problem -> {
            throw new BadInputException("not for such rows");
        };
        Estimate estimate = auto(
                line,
                right,
                new Stub("starter", Traits.of(AUTO_CANDIDATE), refusing),
                new Stub("refiner", FOLLOWING, refusing),
                new Stub(
                        "shallow",
                        Traits.of(AUTO_CANDIDATE),
                        List.of(Option.integer("max-degree", "degree", 2, 1, 2)),
                        right.estimator()));
        assertThat(line.overlap(estimate)).isGreaterThan(0.999);
        assertThat(estimate.notes())
                .contains("starter was skipped: not for such rows", "refiner was skipped: not for such rows")
                .anyMatch(note -> note.startsWith("shallow was skipped") && note.contains("max-degree"));
    }

    @Test
    void oneThatReturnsTheWrongShapeIsNamed() {
        for (Traits traits : List.of(Traits.of(AUTO_CANDIDATE), FOLLOWING)) {
            Stub misshapen = new Stub("misshapen", traits, problem -> Estimate.of(Subspace.none(5)));
            assertThatThrownBy(() -> auto(line, right, misshapen))
                    .hasMessageContaining("'misshapen' returned 0 directions");
        }
    }
}
