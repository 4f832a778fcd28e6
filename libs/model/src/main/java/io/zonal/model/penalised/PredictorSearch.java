package io.zonal.model.penalised;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.core.RawSample;
import io.zonal.api.spi.Trial;
import io.zonal.model.Family;
import io.zonal.model.PenalisedModel;
import io.zonal.model.Sums;
import io.zonal.model.heldout.HeldOut;
import io.zonal.model.heldout.Splitter;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/** Chooses the predictor by its loss on held-out rows, and fits it to all rows. */
public final class PredictorSearch {
    /** Beyond this many terms, a factorisation for each step would take too long, and only found directions are used. */
    static final int MOST_TERMS = 1200;

    /** Folds are fitted two at a time, until about this many rows have been held out. */
    private static final int ENOUGH_HELD = 800;

    /** A fold is fitted to at most this many cells, but to at least and at most so many rows. */
    private static final int FOLD_CELLS = 300_000;

    private static final int FEWEST_FOLD_ROWS = 2500;
    private static final int MOST_FOLD_ROWS = 5000;

    /** With fewer groups or blocks of time, all folds are used. */
    private static final int ENOUGH_GROUPS = 100;

    /** The rows on which the steepness of each index is measured. */
    private static final int STEEPNESS_ROWS = 500;

    private final Request request;
    private final Core core;
    private final CleanRows table;
    private final Target target;
    private final List<Family> families;
    private final Optional<Terms> terms;
    private final FoldFits foldFits;
    private final List<Matrix> foundByFold;

    /** Takes rows in random order, with so many inputs. */
    public PredictorSearch(RawSample sample, Request request, Core core) {
        this.request = request;
        this.core = core;
        this.table = new CleanRows(sample, request.found().columns(), request.classes());
        this.target = Target.of(table.raw().y, request.classes());
        this.families =
                request.family().map(family -> List.of(target.checked(family))).orElseGet(target::families);
        int rows = table.raw().count();
        int inputs = request.found().columns();
        this.terms = Math.min(inputs, rows) > MOST_TERMS
                ? Optional.empty()
                : Optional.of(
                        Terms.of(table.tame(), request.groups(), input -> request.curves() != Request.Curves.OFF));
        int wanted = Math.max(
                request.foundByFold().size(),
                isFree() ? 2 * (int) Math.ceil(ENOUGH_HELD * Splitter.FOLDS / (2.0 * rows)) : 1);
        boolean hasFewGroups =
                table.raw().tags.areDependent() && table.raw().groups().count() < ENOUGH_GROUPS;
        Folds folds = new Folds(
                table,
                terms,
                rows < Splitter.FEWEST_ROWS ? 0 : hasFewGroups ? Splitter.FOLDS : wanted,
                Math.max(FEWEST_FOLD_ROWS, Math.min(MOST_FOLD_ROWS, FOLD_CELLS / inputs)),
                request.seed());
        this.foldFits = new FoldFits(folds, target, core);
        this.foundByFold = folds.all.stream()
                .takeWhile(fold -> fold.number() < request.foundByFold().size())
                .map(fold -> request.foundByFold().get(fold.number()))
                .toList();
    }

    /** Runs the comparison. */
    public Outcome run() {
        if (request.found().rows() == 0) {
            return withoutDirection();
        }
        boolean searches = terms.isPresent() && request.latitude().isPresent() && !foldFits.folds.all.isEmpty();
        if (!searches && foundByFold.isEmpty()) {
            return untested(members -> members.along(Sums.straight(request.found())));
        }
        Optional<Blend> additive = additive();
        Optional<Family> settled = additive.map(model -> model.main().family())
                .or(() -> searches ? Optional.of(linear(families).main().family()) : Optional.empty());
        Optional<Blend> found = foundByFold.isEmpty()
                ? Optional.empty()
                : Optional.of(alongFound(
                        settled.map(List::of).orElse(families),
                        additive,
                        request.found().rows()));
        Optional<Blend> own = request.latitude()
                .filter(any -> searches)
                .flatMap(latitude -> new OwnSearch(
                                foldFits, withFolds(), latitude, settled.orElseThrow(), additive, plainRidge(latitude))
                        .best());
        if (own.isEmpty()) {
            return found.map(this::ofFound)
                    .orElseGet(() -> untested(members -> members.along(Sums.straight(request.found()))));
        }
        return decided(
                own.get(),
                found.map(model -> withEqualCentres(model, own.get(), additive)),
                request.latitude().orElseThrow());
    }

    /** The baseline is always an entry, so that a family which suits the curves does not rule out a straight line. */
    private Blend plainRidge(Request.Latitude latitude) {
        return foldFits.enter(
                "ridge", families.get(0), members -> members.flat(members.ridge(), latitude.highestRank()));
    }

    private Request withFolds() {
        return new Request(
                request.groups(),
                request.classes(),
                request.found(),
                foundByFold,
                request.latitude(),
                request.family(),
                request.curves(),
                request.seed());
    }

    /** Returns the additive model of the best family, if any column can have a curve. */
    private Optional<Blend> additive() {
        int highest = request.latitude().map(Request.Latitude::highestRank).orElse(Integer.MAX_VALUE);
        return terms.filter(some -> !some.curved.isEmpty())
                .map(any -> bestOf(
                        families,
                        family -> foldFits.enter(
                                "additive", family, members -> members.flat(members.additive(), highest))));
    }

    private Blend linear(List<Family> among) {
        return bestOf(
                among,
                family -> foldFits.enter("ridge", family, members -> members.flat(members.ridge(), Integer.MAX_VALUE)));
    }

    private Blend bestOf(List<Family> among, Function<Family, Blend> entry) {
        return foldFits.losses.simplest(among.stream().map(entry).toList(), 0);
    }

    private Blend alongFound(List<Family> among, Optional<Blend> additive, int rankForCentres) {
        Blend plain = bestOf(among, family -> {
            List<MemberFitter> members = foldFits.members(family);
            return foldFits.enter(
                    "found",
                    foundByFold.size(),
                    k -> members.get(k).along(Sums.straight(foundByFold.get(k)), rankForCentres),
                    all -> all.along(Sums.straight(request.found()), rankForCentres));
        });
        return additive.filter(this::hasUsefulCurves)
                .map(remainder -> foldFits.losses.blended(plain, remainder.main()))
                .filter(blend ->
                        request.curves() == Request.Curves.ON || foldFits.losses.beats(blend, plain, leadToDepart()))
                .orElse(plain);
    }

    /** A higher rank has more centres, and can win by those alone. So trusted directions that lose to one are given as many. */
    private Blend withEqualCentres(Blend found, Blend own, Optional<Blend> additive) {
        int rank = own.main().rank();
        return !isFree() && rank > found.main().rank() && foldFits.losses.beats(own, found, HeldOut.CONVINCING)
                ? foldFits.losses.best(
                        List.of(found, alongFound(List.of(found.main().family()), additive, rank)))
                : found;
    }

    /** A remainder can help a noisy link by its straight part alone, which is no reason for curves. */
    private boolean hasUsefulCurves(Blend additive) {
        return request.curves() == Request.Curves.ON
                || isFree()
                || foldFits.losses.beats(
                        additive, linear(List.of(additive.main().family())), 1);
    }

    private double leadToDepart() {
        return isFree() ? HeldOutLoss.WORTHWHILE : HeldOut.CONVINCING;
    }

    /** Returns whether the found directions are no more than a start. */
    private boolean isFree() {
        return request.latitude().filter(latitude -> !latitude.trustsFound()).isPresent();
    }

    /**
     * The found directions were tested on fewer folds, so where they are not trusted they must lead: in the loss, or in the whole
     * law by twice what they trail in the loss. Where the own indices miss a direction of the law, half that lead will do.
     */
    private Outcome decided(Blend own, Optional<Blend> found, Request.Latitude latitude) {
        HeldOutLoss losses = foldFits.losses;
        // A model that is no better than a constant beats another only by predicting less.
        if (!latitude.isOpen() && found.isPresent() && !losses.beats(own, constant(), 1)) {
            return ofFound(found.get());
        }
        Optional<Blend> unbeaten = found.filter(model -> !losses.beats(own, model, HeldOut.CONVINCING))
                // Few rows can convince of nothing, and a model that is no more complex risks nothing.
                .filter(model ->
                        own.isCurved() || own.main().rank() != model.main().rank() || !losses.isMuchWorse(model, own))
                .filter(model -> !isRiskyForTwoClasses(model, own));
        if (unbeaten.filter(model -> latitude.trustsFound() || losses.beats(model, own, 1))
                .isPresent()) {
            return ofFound(unbeaten.get());
        }
        Optional<LawCheck> law = lawCheck(own.main());
        boolean extend = own.main().rank() < latitude.highestRank()
                && law.filter(LawCheck::needsAnother).isPresent();
        double lawLead = law.map(check -> check.leadOfFound(extend)).orElse(0.0);
        return unbeaten.filter(model -> lawLead
                        > (extend ? Math.max(0, losses.lead(own, model)) : Math.max(1, 2 * losses.lead(own, model))))
                .map(this::ofFound)
                .orElseGet(() -> ofOwn(own, law, extend));
    }

    /**
     * The found directions are the best of many on these same rows, and have no penalty. A class says so little that their last
     * fit can overfit badly. So a small lead that could be luck is not enough.
     */
    private boolean isRiskyForTwoClasses(Blend found, Blend own) {
        return target.classes() == 2
                && isFree()
                && !foldFits.losses.beats(found, own, HeldOut.CONVINCING)
                && !foldFits.losses.isMuchWorse(own, found);
    }

    private Optional<LawCheck> lawCheck(CrossFitted own) {
        try {
            return Optional.of(new LawCheck(own, foldFits.folds, foundByFold, request, core));
        } catch (BadInputException tooFewRows) {
            return Optional.empty();
        }
    }

    private Outcome ofFound(Blend chosen) {
        return outcome(chosen, fit(chosen), Optional.empty());
    }

    private Outcome ofOwn(Blend chosen, Optional<LawCheck> law, boolean extend) {
        PenalisedModel model = fit(chosen);
        Sums steepest = bySteepness(model);
        Sums others = MemberFitter.whitened(Sums.straight(request.found()), table.tame(), core);
        Optional<Sums> another =
                extend ? LawCheck.newest(steepest, others, table.tame(), core).map(others::combined) : Optional.empty();
        Sums indices = another.map(steepest::followedBy).orElse(steepest);
        Trial trial = new Trial(
                chosen.main().name,
                indices.count(),
                law.map(check -> check.score(another.isPresent()).gain()).orElse(0.0),
                law.map(check -> check.score(another.isPresent()).standardError())
                        .orElse(0.0),
                foldFits.losses.scores(chosen, chosen.main().fits.size()).quality(),
                Trial.Role.CHOSEN);
        LongFunction<Matrix> onHalf = seed -> chosen.main()
                .refit
                .apply(on(table.half(seed), chosen.main().family()))
                .indices()
                .axes();
        return outcome(
                chosen,
                model,
                Optional.of(new Outcome.Own(indices, trial, Optional.of(onHalf).filter(any -> another.isEmpty()))));
    }

    private MemberFitter on(RowSet rows, Family family) {
        return new MemberFitter(rows, () -> new TermValues(terms.orElseThrow(), rows), family, target, core);
    }

    private PenalisedModel fit(Blend chosen) {
        return chosen.fit(on(table.tame(), chosen.main().family()), table.raw(), target, core);
    }

    private Sums bySteepness(PenalisedModel model) {
        Sums indices = model.indices();
        RowSet some = table.tame().where(row -> true, STEEPNESS_ROWS);
        double[] steepness = new double[indices.count()];
        for (int i = 0; i < some.count(); i++) {
            double[] here = indices.at(some.inputs(i));
            double[] eta = model.link().at(here);
            for (int a = 0; a < here.length; a++) {
                double[] moved = here.clone();
                moved[a] += 0.1;
                double[] change = model.link().at(moved);
                Vectors.addScaled(change, -1, eta);
                steepness[a] += Vectors.dot(change, change);
            }
        }
        List<Integer> order = IntStream.range(0, steepness.length)
                .boxed()
                .sorted(Comparator.comparingDouble(a -> -steepness[a]))
                .toList();
        return indices.combined(Matrix.of(order.size(), order.size(), (k, a) -> order.get(k) == a ? 1 : 0));
    }

    private Outcome outcome(Blend chosen, PenalisedModel model, Optional<Outcome.Own> own) {
        Optional<Sums> indices = own.map(Outcome.Own::indices);
        int count = chosen.main().fits.size();
        List<FoldModel> folds = chosen.onFolds(foldFits.folds, target);
        Family plain = request.classes() > 0 ? families.get(0) : Family.GAUSSIAN;
        return new Outcome(
                model,
                own,
                Optional.of(foldFits.losses.scores(chosen, count)),
                terms.map(any -> foldFits.losses.scores(linear(List.of(plain)), count)),
                table.raw(),
                table.wild(),
                folds,
                HeldOutRows.of(table.raw(), folds),
                Notes.notes(chosen, model, indices),
                Notes.warnings(request, terms, indices.orElse(model.indices()).count()));
    }

    private Outcome withoutDirection() {
        if (foldFits.folds.all.isEmpty()) {
            return untested(MemberFitter::constant);
        }
        Blend chosen = constant();
        return outcome(chosen, fit(chosen), Optional.empty());
    }

    private Blend constant() {
        return Blend.of(foldFits.enter("constant", families.get(0), MemberFitter::constant)
                .main());
    }

    private Outcome untested(Function<MemberFitter, Member> fit) {
        Family family = families.get(0);
        PenalisedModel model = fit.apply(on(table.tame(), family))
                .model(
                        target.classes() > 0,
                        Reach.RANGE,
                        Optional.empty(),
                        target.etaRanges(family, table.raw().y, Reach.RANGE));
        return new Outcome(
                model,
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                table.raw(),
                table.wild(),
                List.of(),
                Optional.empty(),
                List.of(),
                Notes.warnings(request, Optional.empty(), 0));
    }
}
