package io.zonal.model.heldout;

import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.core.Shape;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.Parallel;
import io.zonal.toolkit.Refinement;
import io.zonal.toolkit.Smoother;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The best directions at ranks 1, 2, ... in turn. Each rank conditions on the best of the one below, searches every
 * degree for what that reveals, and refines. It judges only by the loss on its own rows.
 */
public final class Ladder {
    /** A coarse step is cheap at rank 1, where starts are also weakest. */
    private static final int FIRST_STEPS = 16;

    private static final int LATER_STEPS = 6;
    private static final int FINE_STEPS = 10;

    /** Directions with this overlap would be refined to the same ones. */
    private static final double SAME = 0.95;

    private static final int FEWEST_ROWS = 1000;

    private final Problem problem;
    private final Refinement refinement;
    private final int highestDegree;
    private final double workLimit;
    private final Core core;
    private final List<Lead> leads = new ArrayList<>();
    private final List<Rung> rungs = new ArrayList<>();

    /**
     * @param coarseLoss the loss of the best start after coarse refinement
     * @param best that start, sharpened
     * @param own the best that began from a lead
     */
    private record Rung(double coarseLoss, Smoother best, Smoother own) {}

    /** Starts at rank 0. A degree that would take more than the work limit is given fewer rows. */
    public Ladder(Problem problem, Refinement refinement, int highestDegree, double workLimit, Core core) {
        this.problem = problem;
        this.refinement = refinement;
        this.highestDegree = highestDegree;
        this.workLimit = workLimit;
        this.core = core;
    }

    /** Goes up one rank, which must stay under the dimension, and returns some further starts of that rank, refined. */
    public List<Smoother> climb(List<Subspace> further) {
        int rank = rungs.size() + 1;
        leads.addAll(search());
        List<Lead> reaching = leads.stream().filter(lead -> lead.reaches(rank)).toList();
        List<Smoother.Validated> coarse = Parallel.map(
                core,
                further.size() + reaching.size(),
                k -> k < further.size() ? coarse(further.get(k)) : follow(reaching.get(k - further.size()), rank));
        Smoother.Validated leader = least(coarse);
        Smoother best = sharpened(leader);
        UnaryOperator<Smoother> shared = smoother -> agree(smoother, leader.smoother()) ? best : smoother;
        rungs.add(new Rung(
                leader.loss(),
                best,
                shared.apply(
                        least(coarse.subList(further.size(), coarse.size())).smoother())));
        reconsider(rank - 1, best);
        return coarse.stream()
                .limit(further.size())
                .map(Smoother.Validated::smoother)
                .map(shared)
                .toList();
    }

    /** A direction that was missed at one rank can turn up among those of the next. */
    public void reconsider(int rank, Smoother above) {
        if (rank > 0) {
            Rung rung = rungs.get(rank - 1);
            Smoother.Validated pruned = refinement.coarse(
                    Subspace.spanning(refinement.ordered(above).basis().firstRows(rank)), LATER_STEPS);
            if (pruned.loss() < rung.coarseLoss() && !agree(pruned.smoother(), rung.best())) {
                Smoother best = sharpened(pruned);
                rungs.set(rank - 1, new Rung(pruned.loss(), best, best));
            }
        }
    }

    /** Returns the best directions that the leaps gave at a rank that has been reached. */
    public Smoother at(int rank) {
        return rungs.get(rank - 1).own();
    }

    /** Returns whether some degree showed several directions at once, which would give this rank. */
    public boolean promises(int rank) {
        return leads.stream().anyMatch(lead -> lead.promised() >= rank);
    }

    private Smoother.Validated coarse(Subspace start) {
        return refinement.coarse(start, start.rank() == 1 ? FIRST_STEPS : LATER_STEPS);
    }

    /** Directions that show only together have a link that few bumps cannot follow, and those would lead them astray. */
    private Smoother.Validated follow(Lead lead, int rank) {
        return lead.leapsTo(rank) ? refinement.fine(lead.atRank(rank), LATER_STEPS) : coarse(lead.atRank(rank));
    }

    private List<Lead> search() {
        Optional<Smoother> top = rungs.stream().map(Rung::best).reduce((lower, higher) -> higher);
        Subspace known =
                top.map(Smoother::span).orElse(Subspace.none(problem.samples().dimension()));
        Samples rest = top.map(smoother -> ConditionalLabels.given(smoother, refinement, core))
                .orElse(refinement.smoothers().samples());
        return IntStream.rangeClosed(1, highestDegree)
                .boxed()
                .flatMap(degree ->
                        affordable(rest, degree)
                                .map(rows -> Lead.of(known, rows, degree, problem.seed(), core))
                                .stream())
                .toList();
    }

    private Optional<Samples> affordable(Samples rest, int degree) {
        for (long rows = rest.rows(); rows >= Math.min(FEWEST_ROWS, rest.rows()); rows = rows * 4 / 5) {
            OptionalDouble work = Lead.work(new Shape(rows, rest.dimension(), rest.labelCount()), degree, core);
            if (degree == 1 || work.orElse(Double.POSITIVE_INFINITY) <= workLimit) {
                if (rows < problem.samples().rows()) {
                    problem.warn("to save time, 'leap' searched degree " + degree + " on part of the rows");
                }
                return Optional.of(rows == rest.rows() ? rest : rest.subsample((int) rows, problem.seed()));
            }
        }
        problem.warn("to save time, 'leap' skipped degree " + degree);
        return Optional.empty();
    }

    private Smoother sharpened(Smoother.Validated coarse) {
        return refinement.fine(coarse.smoother().span(), FINE_STEPS).smoother();
    }

    private boolean agree(Smoother first, Smoother second) {
        return core.algebra().overlap(first.span(), second.span()) > SAME;
    }

    private static Smoother.Validated least(List<Smoother.Validated> fits) {
        return Collections.min(fits, Comparator.comparingDouble(Smoother.Validated::loss));
    }
}
