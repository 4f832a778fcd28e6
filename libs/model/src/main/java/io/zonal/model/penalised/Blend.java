package io.zonal.model.penalised;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.model.Family;
import io.zonal.model.PenalisedModel;
import io.zonal.model.Ranges;
import io.zonal.toolkit.Parallel;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A whole model: {@code eta = sharpness ((1 - share) main + share remainder)}, about its mean. */
record Blend(CrossFitted main, Optional<CrossFitted> remainder, double share, double sharpness, Reach reach) {
    static Blend of(CrossFitted main) {
        return new Blend(main, Optional.empty(), 0, 1, Reach.RANGE);
    }

    Blend withRemainder(CrossFitted other, double itsShare) {
        return new Blend(main, Optional.of(other), itsShare, sharpness, reach);
    }

    Blend withSharpness(double other) {
        return new Blend(main, remainder, share, other, reach);
    }

    Blend withReach(Reach other) {
        return new Blend(main, remainder, share, sharpness, other);
    }

    boolean isCurved() {
        return main.isCurved() || remainder.isPresent();
    }

    /** Returns the means at each held-out row of a fold. */
    double[][] means(int fold, Folds folds, Target target) {
        Family family = main.family();
        RowSet training = folds.all.get(fold).training();
        Ranges ranges = target.etaRanges(family, training.y, reach);
        double[] centre = centre(training, target);
        double[][] first = main.eta(reach, fold);
        double[][] second = remainder.orElse(main).eta(reach, fold);
        double[][] means = new double[first[0].length][];
        double[] eta = new double[first.length];
        for (int i = 0; i < means.length; i++) {
            for (int c = 0; c < eta.length; c++) {
                eta[c] = ranges.hold(
                        c,
                        sharpness * ((1 - share) * first[c][i] + share * second[c][i]) + (1 - sharpness) * centre[c]);
            }
            means[i] = family.means(eta);
        }
        return means;
    }

    private double[] centre(RowSet rows, Target target) {
        Response response = new Response(main.family(), rows.y, target.classes(), rows.tags);
        return Arrays.stream(response.start())
                .mapToDouble(eta -> response.offset + eta[0])
                .toArray();
    }

    /** Fits it to all rows. */
    PenalisedModel fit(MemberFitter members, RowSet rows, Target target, Core core) {
        List<CrossFitted> parts = parts();
        return joined(Parallel.map(core, parts.size(), k -> parts.get(k).refit.apply(members)), rows, target);
    }

    /** Returns it as it was fitted without each fold. */
    List<FoldModel> onFolds(Folds folds, Target target) {
        return IntStream.range(0, main.fits.size())
                .mapToObj(k -> {
                    Folds.Fold fold = folds.all.get(k);
                    return new FoldModel(
                            joined(
                                    parts().stream()
                                            .map(part -> part.fits.get(k))
                                            .toList(),
                                    fold.training(),
                                    target),
                            fold.heldRows(),
                            fold.training().count());
                })
                .toList();
    }

    private List<CrossFitted> parts() {
        return Stream.concat(Stream.of(main), remainder.stream()).toList();
    }

    private PenalisedModel joined(List<Member> fits, RowSet rows, Target target) {
        Member first = fits.get(0);
        double[] centre = centre(rows, target);
        return new Member(
                        first.family(),
                        first.indices(),
                        first.link().rescaled(sharpness * (1 - share), Vectors.scaled(1 - sharpness, centre)),
                        first.rows(),
                        first.indexRanges())
                .model(
                        target.classes() > 0,
                        reach,
                        fits.stream()
                                .skip(1)
                                .findFirst()
                                .map(fit -> fit.asSums()
                                        .combined(Matrix.identity(centre.length).times(sharpness * share))),
                        target.etaRanges(first.family(), rows.y, reach));
    }
}
