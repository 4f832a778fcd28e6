package io.zonal.estimators.auto;

import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.plugin.Parallel;
import io.zonal.toolkit.smoothing.Smoother;
import io.zonal.toolkit.smoothing.Smoothers;
import io.zonal.validation.directions.Fold;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * One refiner at one rank of one fold. It drafts from every distinct start, and polishes only the draft with the least
 * training loss. Drafts that agree with that one share the result.
 */
final class Drafts {
    /** Directions with this overlap would be refined to the same ones. */
    private static final double SAME = 0.95;

    private final Candidate refiner;
    private final Problem problem;
    private final Fold fold;
    private final Smoothers smoothers;
    private final Core core;
    private Optional<Leader> leader = Optional.empty();

    private record Leader(Smoother.Validated draft, Smoother.Validated polished) {}

    Drafts(Candidate refiner, Problem problem, Fold fold, Core core) {
        this.refiner = refiner;
        this.problem = problem;
        this.fold = fold;
        this.smoothers = fold.refinement().smoothers();
        this.core = core;
    }

    Candidate refiner() {
        return refiner;
    }

    /** Returns the polished fit, unless every start was refused. */
    Optional<Smoother.Validated> best() {
        return leader.map(Leader::polished);
    }

    /** Returns a fit for the name of each start that is not the refiner's own, and that it does not refuse. */
    Map<String, Smoother> refine(List<Start> offered) {
        List<Start> starts = offered.stream()
                .filter(start -> !start.name().equals(refiner.name()))
                .toList();
        int[] first = firstAlike(starts);
        List<Optional<Smoother.Validated>> drafts =
                Parallel.map(core, starts.size(), k -> first[k] == k ? draft(starts.get(k)) : Optional.empty());
        Smoothers.least(drafts.stream().flatMap(Optional::stream).toList())
                .filter(this::takesTheLead)
                .ifPresent(draft -> leader = Optional.of(new Leader(draft, polish(draft))));
        Map<String, Smoother> fits = new LinkedHashMap<>();
        for (int k = 0; k < starts.size(); k++) {
            String name = starts.get(k).name();
            drafts.get(first[k]).ifPresent(draft -> fits.put(name, shared(draft)));
        }
        return fits;
    }

    /** Returns, for each start, the position of the one whose draft serves for it. */
    private int[] firstAlike(List<Start> starts) {
        int[] first = new int[starts.size()];
        for (int k = 0; k < first.length; k++) {
            Start start = starts.get(k);
            first[k] = IntStream.range(0, k)
                    .filter(j -> first[j] == j
                            && !start.together()
                            && agree(starts.get(j).directions(), start.directions()))
                    .findFirst()
                    .orElse(k);
        }
        return first;
    }

    private Optional<Smoother.Validated> draft(Start start) {
        return start.together()
                ? Optional.of(smoothers.best(start.directions()))
                : run(start.directions(), Problem.Stage.DRAFT).map(found -> smoothers.atLevel(found, 0));
    }

    private Smoother.Validated polish(Smoother.Validated draft) {
        return run(draft.smoother().span(), Problem.Stage.POLISH)
                .map(smoothers::best)
                .orElse(draft);
    }

    private Optional<Subspace> run(Subspace start, Problem.Stage stage) {
        return fold.unlessRefused(
                        refiner.name(),
                        () -> refiner.step().estimate(problem.withStart(start).withStage(stage)))
                .map(Estimate::subspace);
    }

    private boolean takesTheLead(Smoother.Validated draft) {
        return leader.map(old -> draft.loss() < old.draft().loss() && !agree(draft, old.polished()))
                .orElse(true);
    }

    private Smoother shared(Smoother.Validated draft) {
        return leader.filter(best -> agree(draft, best.draft()) || agree(draft, best.polished()))
                .map(Leader::polished)
                .orElse(draft)
                .smoother();
    }

    private boolean agree(Smoother.Validated first, Smoother.Validated second) {
        return agree(first.smoother().span(), second.smoother().span());
    }

    private boolean agree(Subspace first, Subspace second) {
        return core.algebra().overlap(first, second) > SAME;
    }
}
