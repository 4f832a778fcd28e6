package io.zonal.model.penalised;

import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.AffineMap;
import io.zonal.api.core.Core;
import io.zonal.api.core.Eigenpairs;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Problem;
import io.zonal.model.Ranges;
import io.zonal.model.Sums;
import io.zonal.model.heldout.HeldOut;
import io.zonal.model.heldout.Score;
import io.zonal.toolkit.Parallel;
import io.zonal.toolkit.Rows;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Judges a model's own indices as the estimators' directions were judged: by how well they predict the target's whole law.
 * That sees a direction that moves only the noise, which a predictor of the mean has no use for.
 */
final class LawCheck {
    /** A found direction is new if the own indices leave more than this share of its variance. */
    private static final double NEW = 0.5;

    private final Score own;
    private final Optional<Score> found;
    private final Optional<Score> extended;

    /** One fold's scores: of the own indices, of the found ones, and of the own with the newest found one. */
    private record OfFold(Score own, Optional<Score> found, Optional<Score> extended) {}

    /** Throws {@link BadInputException} if a fold has too few distinct rows. */
    LawCheck(CrossFitted member, Folds folds, List<Matrix> directions, Request request, Core core) {
        List<OfFold> each = Parallel.map(
                core,
                directions.isEmpty() ? 1 : directions.size(),
                k -> onFold(
                        member.fits.get(k),
                        folds.all.get(k),
                        directions.stream().skip(k).findFirst(),
                        request,
                        core));
        this.own = each.stream().map(OfFold::own).reduce(Score::and).orElseThrow();
        this.found = each.stream().flatMap(fold -> fold.found().stream()).reduce(Score::and);
        this.extended = each.stream().anyMatch(fold -> fold.extended().isPresent())
                ? each.stream().map(fold -> fold.extended().orElse(fold.own())).reduce(Score::and)
                : Optional.empty();
    }

    private static OfFold onFold(Member fit, Folds.Fold fold, Optional<Matrix> directions, Request request, Core core) {
        int rank = fit.indices().count();
        Optional<Sums> others =
                directions.map(axes -> MemberFitter.whitened(Sums.straight(axes), fold.training(), core));
        int total = rank + others.map(Sums::count).orElse(0);
        Ranges ranges = fit.rows().ranges(Reach.RANGE);
        UnaryOperator<double[]> stacked = inputs -> {
            double[] held = ranges.hold(inputs);
            return Doubles.concat(
                    fit.indices().at(held), others.map(sums -> sums.at(held)).orElse(new double[0]));
        };
        Function<RowSet, Samples> samples = rows -> {
            double[][] values = rows.evaluate(total, stacked);
            return core.samples(
                            Rows.of(total, (i, a) -> values[a][i], rows.y, rows.tags, core), AffineMap.identity(total))
                    .cached();
        };
        Problem problem = Problem.of(samples.apply(fold.training()))
                .withClasses(request.classes())
                .withSeed(request.seed());
        HeldOut scorer = new HeldOut(problem, samples.apply(fold.held()), fold.number(), core);
        Matrix axes = Matrix.identity(total);
        Matrix foundAxes = axes.block(rank, total - rank, 0, total);
        return new OfFold(
                scorer.score(Subspace.spanning(axes.firstRows(rank))),
                others.map(any -> scorer.score(Subspace.spanning(foundAxes))),
                others.flatMap(sums -> newest(fit.indices(), sums, fold.training(), core))
                        .map(weights -> scorer.score(
                                Subspace.spanning(axes.firstRows(rank).above(weights.times(foundAxes))))));
    }

    /** Returns the combination of some uncorrelated indices that the own ones explain least, if it is new. */
    static Optional<Matrix> newest(Sums own, Sums others, RowSet rows, Core core) {
        Sums plain = MemberFitter.whitened(own, rows, core);
        double[][] first = rows.evaluate(plain.count(), plain::at);
        double[][] second = rows.evaluate(others.count(), others::at);
        Matrix shared =
                Matrix.of(second.length, first.length, (b, a) -> Vectors.dot(second[b], first[a]) / rows.count());
        Eigenpairs pairs = core.algebra().eigen(shared.times(shared.transpose()));
        int last = second.length - 1;
        return pairs.values()[last] < 1 - NEW
                ? Optional.of(pairs.vectors().block(last, 1, 0, second.length))
                : Optional.empty();
    }

    /** Returns whether a found direction adds convincingly to the own ones. */
    boolean needsAnother() {
        return extended.filter(score -> score.leadOver(own) > HeldOut.CONVINCING)
                .isPresent();
    }

    /** Returns the score of the own indices, with or without that direction. */
    Score score(boolean withAnother) {
        return withAnother ? extended.orElse(own) : own;
    }

    /** Returns by how many standard errors the found directions lead. */
    double leadOfFound(boolean withAnother) {
        return found.map(score -> score.leadOver(score(withAnother))).orElse(0.0);
    }
}
