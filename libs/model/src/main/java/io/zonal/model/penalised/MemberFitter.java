package io.zonal.model.penalised;

import com.google.common.base.Suppliers;
import com.google.common.math.Stats;
import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.model.Family;
import io.zonal.model.Sums;
import io.zonal.model.Surface;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Fits the members that a model may be made of, to one set of rows under one family. */
final class MemberFitter {
    /** A link is fitted anew for each choice of radii, so each fit needs only a few steps. */
    private static final int LINK_SWEEPS = 3;

    private static final int LINK_SWEEPS_OF_CLASSES = 6;

    /** Each round may halve the radii, and so many reach the least, which a link with jumps needs. */
    private static final int MOST_ROUNDS = 4;

    private final RowSet rows;
    private final Supplier<TermValues> values;
    private final Family family;
    private final Target target;
    private final Core core;
    private @Nullable AdditiveFit ridge;
    private @Nullable AdditiveFit additive;

    MemberFitter(RowSet rows, Supplier<TermValues> values, Family family, Target target, Core core) {
        this.rows = rows;
        this.values = Suppliers.memoize(values::get);
        this.family = family;
        this.target = target;
        this.core = core;
    }

    /** Returns the rows with weights of their own, which a fit may change. */
    Training training() {
        return new Training(rows, values, new Response(family, rows.y, target.classes(), rows.tags), core);
    }

    synchronized AdditiveFit ridge() {
        ridge = ridge == null ? AdditiveFit.ridge(training()) : ridge;
        return ridge;
    }

    /** Returns the fit with a penalty for each column, and with whatever curves the terms have. */
    synchronized AdditiveFit additive() {
        additive =
                additive == null ? ridge().byColumn(!values.get().terms.curved.isEmpty()) : additive;
        return additive;
    }

    Member flat(AdditiveFit fit, int highestRank) {
        Training training = training();
        return Member.of(Member.principal(fit.sums(), highestRank, training), training);
    }

    /** Returns combinations of some sums that have mean 0 and variance 1, and are uncorrelated, on some rows. */
    static Sums whitened(Sums given, RowSet rows, Core core) {
        double[][] values = rows.evaluate(given.count(), given::at);
        double[] means = Arrays.stream(values).mapToDouble(Stats::meanOf).toArray();
        for (int a = 0; a < means.length; a++) {
            double mean = means[a];
            values[a] = Arrays.stream(values[a]).map(value -> value - mean).toArray();
        }
        return given.shifted(Vectors.scaled(-1, means)).combined(Indices.whitener(values, core.algebra()));
    }

    /** Fits the model without any input. */
    Member constant() {
        Training training = training();
        double[][] eta = training.response().start();
        return Member.of(
                new Shape(
                        Sums.straight(Subspace.none(rows.x.length).basis()),
                        Surface.flat(Matrix.of(eta.length, 1, (c, k) -> eta[c][0]))),
                training);
    }

    /** Fits a link to indices that are given, and are first made uncorrelated. */
    Member along(Sums given) {
        return along(given, given.count());
    }

    /** Does the same, with as many centres as a link of some higher rank has. */
    Member along(Sums given, int rankForCentres) {
        Training training = training();
        Response response = training.response();
        Sums indices = whitened(given, rows, core);
        int sweeps = response.outputs > 1 ? LINK_SWEEPS_OF_CLASSES : LINK_SWEEPS;
        LinkFit link = LinkFit.first(response, rows.evaluate(given.count(), indices::at), response.start(), 1, core);
        link = (rankForCentres > given.count() ? link.placedAgain(rankForCentres) : link).fit(sweeps);
        for (int round = 0; round < (response.outputs > 1 ? 1 : MOST_ROUNDS); round++) {
            Matrix radii = link.basis.radii();
            link = link.withBetterRadii(response.outputs == 1)
                    .placedAgain(rankForCentres)
                    .fit(sweeps);
            if (link.basis.radii().equals(radii)) {
                break;
            }
        }
        return Member.of(new Shape(indices, link.surface()), training);
    }
}
