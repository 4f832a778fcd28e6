package io.zonal.estimators.auto;

import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Trait;
import io.zonal.toolkit.plugin.Parallel;
import io.zonal.toolkit.scatter.Ellipticity;
import io.zonal.toolkit.smoothing.Smoother;
import io.zonal.toolkit.smoothing.Smoothers;
import io.zonal.validation.directions.DirectionSearch;
import io.zonal.validation.directions.Entry;
import io.zonal.validation.directions.Fold;
import io.zonal.validation.directions.Refit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Makes the entries of one fold, at ranks 1, 2, ... in turn. It judges only by the loss on the training rows. */
final class RankByRank implements DirectionSearch.Run {
    /** The name of the start that is left when the best fit of the rank above loses its weakest direction. */
    private static final String PRUNED = "pruned";

    private final Candidates candidates;
    private final Fold fold;
    private final Budget budget;
    private final Refits refits;
    private final Core core;

    /** The last estimate of each starter, which may say how to go on. */
    private final Map<String, Estimate> latest = new HashMap<>();

    /** The lowest rank at which a starter, once refined, gave what no starter before it gave; or at which nothing was refined. */
    private final Map<String, Integer> firstOfUse = new HashMap<>();

    /** What had been promised once each rank was tried. */
    private final Map<Integer, Integer> promisedAt = new HashMap<>();

    private int reached;
    private int promised;
    private Optional<Smoother> bestBelow = Optional.empty();
    private List<Drafts> draftsBelow = List.of();

    private record Fit(Entry entry, Smoother smoother, Refit refit) {}

    RankByRank(Candidates candidates, Fold fold, Core core) {
        this.candidates = candidates;
        this.fold = fold;
        this.budget = new Budget(fold.training(), fold.refinement().rows());
        this.refits = new Refits(candidates.refiners(), core);
        this.core = core;
    }

    @Override
    public void reach(int rank) {
        while (reached < rank) {
            reached++;
            if (reached == fold.training().samples().dimension()) {
                prune(fold.enterAllPredictors());
            } else {
                tryRank();
            }
        }
    }

    @Override
    public boolean promises(int rank) {
        return rank <= promised;
    }

    @Override
    public int promisedBeside(int known) {
        return promisedAt.getOrDefault(known + 1, 0);
    }

    /** Leaves out a costly starter that only repeated another's directions. */
    @Override
    public DirectionSearch narrowed(int rank) {
        List<Candidate> kept = candidates.starters().stream()
                .filter(starter -> firstOfUse.getOrDefault(starter.name(), Integer.MAX_VALUE) <= rank
                        || budget.isTrifling(starter))
                .toList();
        return new RefiningSearch(new Candidates(kept, candidates.refiners(), candidates.reserves()), core);
    }

    private void tryRank() {
        fold.announce(reached);
        List<Drafts> drafts = candidates.refiners().stream()
                .filter(refiner -> refiner.reaches(reached) && budget.hasRowsToRefine(reached))
                .map(refiner -> new Drafts(refiner, budget.onWorkingRows(reached), fold, core))
                .toList();
        List<Fit> fits = new ArrayList<>();
        List<Smoother.Validated> links = new ArrayList<>(tryAll(candidates.starters(), drafts, fits));
        if (reached == 1
                && promised == 0
                && links.stream().allMatch(link -> HighDegrees.isOnlyOverfit(link, budget.working()))) {
            links.addAll(tryAll(usefulReserves(), drafts, fits));
        }
        promisedAt.put(reached, promised);
        enter(fits);
        bestBelow = Smoothers.least(links).map(Smoother.Validated::smoother);
        bestBelow.ifPresent(this::prune);
        draftsBelow = drafts;
    }

    /** Where the predictors are far from elliptical, a moment of high degree shows only that. */
    private List<Candidate> usefulReserves() {
        Samples rows = fold.training().samples();
        boolean isFar = !candidates.reserves().isEmpty() && Ellipticity.isFar(fold.training(), core);
        return candidates.reserves().stream()
                .filter(reserve -> !isFar && rows.rows() >= HighDegrees.fewestRows(reserve.degree(), rows.dimension()))
                .toList();
    }

    /** Runs some starters, and the refiners from each. It adds their fits to a list, and returns the links to go on from. */
    private List<Smoother.Validated> tryAll(List<Candidate> starters, List<Drafts> drafts, List<Fit> fits) {
        // Those that add directions come last, and their searches may take all the heap that the table leaves.
        int sideBySide = budget.fillsHeap()
                ? 0
                : (int) starters.stream()
                        .filter(starter -> !starter.addsDirections())
                        .count();
        List<Optional<Estimate>> found = new ArrayList<>(
                sideBySide == 0 ? List.of() : Parallel.map(core, sideBySide, k -> run(starters.get(k))));
        starters.stream().skip(sideBySide).forEach(starter -> found.add(run(starter)));

        List<Start> starts = new ArrayList<>();
        List<Smoother.Validated> links = new ArrayList<>();
        for (int k = 0; k < starters.size(); k++) {
            Candidate starter = starters.get(k);
            found.get(k).ifPresent(estimate -> {
                latest.put(starter.name(), estimate);
                promised = Math.max(promised, estimate.promisedRank());
                boolean together = reached > 1 && estimate.promisedRank() >= reached;

                starts.add(new Start(starter.name(), estimate.subspace(), together));
                Smoother.Validated link = link(starter, estimate.subspace());
                links.add(link);
                fits.add(new Fit(
                        new Entry(starter.name(), reached, starter.addsDirections()),
                        link.smoother(),
                        starter.addsDirections() ? refits.polishing(starter) : refits.rerunning(starter)));
            });
        }
        if (drafts.isEmpty()) {
            starts.forEach(start -> firstOfUse.putIfAbsent(start.name(), reached));
        }
        for (Drafts each : drafts) {
            Map<String, Smoother> refined = each.refine(starts);
            noteUse(refined);
            fits.addAll(named(refined, each.refiner()));
            each.best().ifPresent(links::add);
        }
        return links;
    }

    /** Where rows are scarce, refining overfits, so an estimator for that case is judged with as fine a link as a refiner is. */
    private Smoother.Validated link(Candidate starter, Subspace directions) {
        Smoothers smoothers = fold.refinement().smoothers();
        return starter.step().has(Trait.NEEDS_ALL_ROWS) ? smoothers.best(directions) : smoothers.atLevel(directions, 0);
    }

    private Optional<Estimate> run(Candidate starter) {
        if (!starter.reaches(reached)
                || (starter.addsDirections() && !budget.hasRowsToRefine(reached))
                || (bestBelow.isEmpty() && starter.step().has(Trait.NEEDS_START))) {
            return Optional.empty();
        }
        return fold.unlessRefused(starter.name(), () -> budget.pose(starter, reached))
                .flatMap(posed -> posed)
                .flatMap(posed -> fold.unlessRefused(starter.name(), () -> {
                    if (!starter.addsDirections()) {
                        return starter.step()
                                .estimate(isRefinedLater(starter) ? posed.withStage(Problem.Stage.DRAFT) : posed);
                    }
                    return Optional.ofNullable(latest.get(starter.name()))
                            .flatMap(Estimate::continuation)
                            .map(starter::continuedBy)
                            .orElse(starter)
                            .step()
                            .estimate(bestBelow
                                    .map(below -> posed.withStart(below.span()))
                                    .orElse(posed)
                                    .withStage(Problem.Stage.DRAFT));
                }));
    }

    /** A refiner takes a stage to mean that it has a start, so it is not told one here. */
    private boolean isRefinedLater(Candidate starter) {
        return !candidates.refiners().isEmpty()
                && budget.hasRowsToRefine(reached)
                && !starter.step().has(Trait.REFINER);
    }

    /** A direction that was missed at the rank below can turn up among those of this one. */
    private void prune(Smoother above) {
        for (Drafts below : draftsBelow) {
            Subspace steepest =
                    Subspace.spanning(fold.refinement().ordered(above).basis().firstRows(reached - 1));
            enter(named(below.refine(List.of(new Start(PRUNED, steepest, false))), below.refiner()));
        }
    }

    private void noteUse(Map<String, Smoother> refined) {
        Set<Smoother> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        refined.forEach((start, smoother) -> {
            if (seen.add(smoother)) {
                firstOfUse.putIfAbsent(start, reached);
            }
        });
    }

    private List<Fit> named(Map<String, Smoother> refined, Candidate refiner) {
        return refined.entrySet().stream()
                .map(fit -> new Fit(
                        new Entry(
                                fit.getKey() + "+" + refiner.name(),
                                fit.getValue().axes().rows(),
                                true),
                        fit.getValue(),
                        refits.polishing(refiner)))
                .toList();
    }

    private void enter(List<Fit> fits) {
        fits.forEach(fit -> fold.enter(fit.entry(), fit.smoother(), fit.refit()));
    }
}
