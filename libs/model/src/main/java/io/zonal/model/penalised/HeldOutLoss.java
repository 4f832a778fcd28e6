package io.zonal.model.penalised;

import io.zonal.api.Vectors;
import io.zonal.api.data.RowTags;
import io.zonal.model.heldout.HeldOut;
import io.zonal.model.heldout.Splitter;
import io.zonal.toolkit.Evidence;
import io.zonal.toolkit.RowGroups;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares models by their loss on the held-out rows. */
final class HeldOutLoss {
    /** The shares of a remainder that are tried. Held-out rows could not tell finer ones apart. */
    private static final List<Double> SHARES = List.of(0.25, 0.5, 0.75);

    /** Penalised fits can be too sure of their classes, or too modest. */
    private static final List<Double> SHARPNESS = List.of(0.25, 0.5, 0.7, 0.85, 1.2, 1.4);

    /** A departure from the plain choice needs this lead, in standard errors: more likely than not, by some way. */
    static final double WORTHWHILE = 0.5;

    /** However sure, a gain of less than this share of the loss without any input is not worth a more complex model. */
    private static final double MATTERS = 5e-4;

    /** A loss that is larger by this factor is too high a price for caution, even if few rows cause it. */
    private static final double MUCH_WORSE = 1.25;

    /** Going past the range risks more, so it has to gain more. It does where large loadings cancel, which any limit upsets. */
    private static final double FAR_WORSE = 2;

    private final Folds folds;
    private final double withoutInputs;
    private final Target target;
    private final Map<Blend, List<double[]>> losses = new HashMap<>();

    HeldOutLoss(Folds folds, Target target) {
        this.folds = folds;
        this.target = target;
        double[] labels = folds.all.stream()
                .flatMapToDouble(fold -> Arrays.stream(fold.held().y))
                .toArray();
        this.withoutInputs = labels.length == 0 ? 1 : Math.max(Double.MIN_NORMAL, target.lossOfConstant(labels));
    }

    private List<double[]> losses(Blend blend) {
        return losses.computeIfAbsent(
                blend,
                model -> IntStream.range(0, model.main().fits.size())
                        .mapToObj(k -> {
                            double[][] means = model.means(k, folds, target);
                            return IntStream.range(0, means.length)
                                    .mapToDouble(
                                            i -> target.loss(folds.all.get(k).held().y[i], means[i]))
                                    .toArray();
                        })
                        .toList());
    }

    /** Returns the mean loss. */
    double loss(Blend blend) {
        return loss(blend, Splitter.FOLDS);
    }

    private double loss(Blend blend, int count) {
        List<double[]> each = losses(blend);
        double sum = 0;
        double weight = 0;
        for (int k = 0; k < Math.min(count, each.size()); k++) {
            RowGroups held = folds.all.get(k).held().groups();
            sum += held.mean(each.get(k)) * held.totalWeight();
            weight += held.totalWeight();
        }
        return sum / weight;
    }

    /** Returns by how many standard errors one model is better than another, on the folds that both have. */
    double lead(Blend first, Blend second) {
        return IntStream.range(0, Math.min(losses(first).size(), losses(second).size()))
                .mapToObj(k -> {
                    double[] gains = losses(second).get(k).clone();
                    Vectors.addScaled(gains, -1, losses(first).get(k));
                    return folds.all.get(k).held().groups().evidence(Vectors.scaled(1 / withoutInputs, gains));
                })
                .reduce(Evidence::and)
                .orElseThrow()
                .standardErrors();
    }

    /** Returns whether one model leads another by so many standard errors, and by enough to matter. */
    boolean beats(Blend first, Blend second, double lead) {
        int count = Math.min(losses(first).size(), losses(second).size());
        return lead(first, second) > lead
                && loss(second, count) - loss(first, count) > MATTERS * Math.max(1, lead * lead) * withoutInputs;
    }

    boolean isMuchWorse(Blend first, Blend second) {
        int count = Math.min(losses(first).size(), losses(second).size());
        return loss(first, count) > MUCH_WORSE * loss(second, count);
    }

    Blend best(List<Blend> models) {
        return Collections.min(models, Comparator.comparingDouble(this::loss));
    }

    /** Measures a model on the first so many folds. */
    Scores scores(Blend blend, int count) {
        return Scores.of(
                folds.all.stream()
                        .limit(count)
                        .flatMapToDouble(fold -> Arrays.stream(fold.held().y))
                        .toArray(),
                IntStream.range(0, count)
                        .mapToObj(k -> blend.means(k, folds, target))
                        .flatMap(Arrays::stream)
                        .map(means -> target.classes() == 2 ? new double[] {1 - means[0], means[0]} : means)
                        .toArray(double[][]::new),
                RowTags.joined(folds.all.stream()
                        .limit(count)
                        .map(fold -> fold.held().tags)
                        .toList()));
    }

    /** Returns the first of some models, which are in order of simplicity, that the best does not lead by so much. */
    Blend simplest(List<Blend> models, double lead) {
        Blend best = best(models);
        return models.stream()
                .filter(model -> !beats(best, model, lead))
                .findFirst()
                .orElse(best);
    }

    /**
     * The rows that would punish a long reach are rare, and may be missing from those held out. So a model stays with the bulk,
     * unless that is convincingly or much worse.
     */
    private Blend reaching(Blend blend) {
        Blend bulk = blend.withReach(Reach.BULK);
        Blend within = blend.withReach(Reach.RANGE);
        Blend beyond = blend.withReach(Reach.BEYOND);
        Blend far = lead(beyond, within) > WORTHWHILE ? beyond : within;
        boolean staysWithBulk = loss(bulk) != loss(within)
                && !isMuchWorse(bulk, within)
                && lead(within, bulk) <= HeldOut.CONVINCING
                && loss(bulk) < FAR_WORSE * loss(far);
        return staysWithBulk ? bulk : far;
    }

    /** Chooses the reach and, for classes, the sharpness. */
    Blend tuned(Blend blend) {
        Blend reaching = reaching(blend);
        return target.classes() == 0
                ? reaching
                : simplest(
                        Stream.concat(Stream.of(1.0), SHARPNESS.stream())
                                .map(reaching::withSharpness)
                                .toList(),
                        WORTHWHILE);
    }

    /** Returns the best blend of a member with a remainder. */
    Blend blended(Blend main, CrossFitted remainder) {
        return tuned(simplest(
                SHARES.stream()
                        .map(share -> main.withRemainder(remainder, share))
                        .toList(),
                0));
    }
}
