package io.zonal.validation.directions;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Skipped;
import io.zonal.toolkit.smoothing.Refinement;
import io.zonal.toolkit.smoothing.Responses;
import io.zonal.toolkit.smoothing.Smoother;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;

/** One fold as a {@link DirectionSearch} sees it: it hands out the other rows and takes fits, but shows no held-out row or score. */
public final class Fold {
    private final HeldOut scorer;
    private final Core core;
    private final Map<Entry, Attempt> attempts = new LinkedHashMap<>();
    private final IdentityHashMap<Smoother, Score> scores = new IdentityHashMap<>();
    private final Map<String, String> refusals = new ConcurrentHashMap<>();

    private final Set<Skipped> skips = ConcurrentHashMap.newKeySet();

    Fold(HeldOut scorer, Core core) {
        this.scorer = scorer;
        this.core = core;
    }

    /** Returns the problem on the other folds, whose warnings nobody hears. What is skipped on it is noted. */
    public Problem training() {
        return scorer.training().withWarningsTo(warning -> {}).withProgressTo(scorer.training()::announce, skips::add);
    }

    /** Returns the working rows among those, with their smoothers. */
    public Refinement refinement() {
        return scorer.refinement();
    }

    /** Tells whoever follows the fit that a rank is being tried. */
    public void announce(int rank) {
        scorer.training().announce("trying rank " + rank + " without fold " + (scorer.fold() + 1));
    }

    /**
     * Runs an estimator, on any thread, unless it refuses. Only a refusal before the first entry is noted, as many
     * estimators rightly refuse the higher ranks.
     */
    public <T> Optional<T> unlessRefused(String name, Supplier<T> estimator) {
        try {
            return Optional.of(estimator.get());
        } catch (BadInputException refusal) {
            if (attempts.isEmpty()) {
                // Of several reasons, the same one is kept whichever thread comes first.
                refusals.merge(
                        name, String.valueOf(refusal.getMessage()), BinaryOperator.minBy(Comparator.naturalOrder()));
            }
            return Optional.empty();
        }
    }

    /** Enters a fit to the other folds. */
    public void enter(Entry entry, Smoother fit, Refit refit) {
        attempts.put(entry, new Attempt(fit.span(), scores.computeIfAbsent(fit, scorer::score), refit));
    }

    /** Enters, and returns, the one fit whose rank is the dimension. Its directions only need to be put in order. */
    public Smoother enterAllPredictors() {
        int dimension = scorer.training().samples().dimension();
        Smoother all = refinement()
                .smoothers()
                .best(Subspace.spanning(Matrix.identity(dimension)))
                .smoother();
        enter(new Entry("all predictors", dimension, true), all, (confirmed, problem) -> {
            Refinement whole = new Refinement(problem, Responses.Kind.LAW, core);
            return Estimate.of(whole.ordered(whole.smoothers().best(confirmed).smoother()));
        });
        return all;
    }

    HeldOut scorer() {
        return scorer;
    }

    Map<Entry, Attempt> attempts() {
        return attempts;
    }

    Map<String, String> refusals() {
        return refusals;
    }

    Set<Skipped> skips() {
        return skips;
    }
}
