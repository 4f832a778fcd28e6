package io.zonal.model.penalised;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.zonal.api.core.Core;
import io.zonal.model.Family;
import io.zonal.toolkit.Parallel;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** One kind of member, with what it gave on each fold. */
final class CrossFitted {
    final String name;

    /** Fits it to all rows. */
    final Function<MemberFitter, Member> refit;

    /** Its fit on the first so many folds. */
    final List<Member> fits;

    /** For each reach, fold, output and held-out row. */
    private final Map<Reach, List<double[][]>> eta;

    CrossFitted(String name, List<Member> fits, Folds folds, Function<MemberFitter, Member> refit, Core core) {
        this.name = name;
        this.fits = fits;
        this.refit = refit;
        this.eta = Maps.toMap(
                List.of(Reach.values()),
                reach -> Parallel.map(core, fits.size(), k -> {
                    Member fit = fits.get(k);
                    return folds.all
                            .get(k)
                            .held()
                            .evaluate(
                                    fit.link().coefficients().rows(),
                                    fit.model(false, reach, Optional.empty(), fit.indexRanges())::eta);
                }));
    }

    Family family() {
        return fits.get(0).family();
    }

    int rank() {
        return fits.get(0).indices().count();
    }

    boolean isCurved() {
        return !fits.get(0).indices().bends().isEmpty();
    }

    double[][] eta(Reach reach, int fold) {
        return requireNonNull(eta.get(reach)).get(fold);
    }
}
