package io.zonal.runner;

import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import io.zonal.api.BadInputException;
import io.zonal.api.Setting;
import io.zonal.api.Subspace;
import io.zonal.api.spi.Estimate;
import io.zonal.diagnostics.NearCopies;
import io.zonal.diagnostics.rows.RowDependence;
import io.zonal.model.Sums;
import io.zonal.model.heldout.SharedDirections;
import io.zonal.model.penalised.Outcome;
import io.zonal.tables.reading.TypedRows;
import io.zonal.tables.scaling.Scaling;
import io.zonal.tables.source.Names;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Several targets of the same rows: each gets its own directions, those are pooled, and each is then modelled along the pooled ones. */
record JointFitter(Services services, FitOptions options) {
    List<Fit> fit(List<TypedRows> targets) {
        if (options.bootstrap() > 0) {
            throw new BadInputException("the bootstrap is for one target, and there are " + targets.size())
                    .mendedBy(Setting.TARGET);
        }
        List<Fitter> fitters = targets.stream()
                .map(any -> new Fitter(services, options.rank().isPresent() ? options.withRank(1) : options))
                .toList();
        List<Fitter.Prepared> prepared = Streams.zip(
                        fitters.stream(), targets.stream().map(FitInput::of), Fitter::prepare)
                .toList();
        requireSameInputs(prepared);
        // All share their folds, or the directions of one would have seen the rows that test another.
        Optional<RowDependence> dependence = prepared.stream()
                .flatMap(rows -> rows.dependence().found().stream())
                .findFirst();
        List<Fitter.Solved> solved = Streams.zip(
                        fitters.stream(),
                        prepared.stream(),
                        (fitter, rows) -> solve(
                                fitter,
                                new Fitter.Prepared(
                                        rows.scaling(), rows.dependence().with(dependence))))
                .toList();
        List<SharedDirections.Target> alone = solved.stream().map(this::alone).toList();
        alone.stream()
                .filter(target -> target.directions().rank() == 0)
                .forEach(target -> solved.forEach(own ->
                        own.problem().warn("alone, '" + target.name() + "' shows no dependence on the predictors")));
        List<Estimate> shared = new SharedDirections(alone, services.core())
                .estimates(
                        options.rank().isPresent()
                                ? options.rank()
                                : fitters.get(0).rankOfLink());
        int rank = shared.get(0).subspace().rank();
        if (rank < options.rank().orElse(0)) {
            solved.forEach(own ->
                    own.problem().warn("the estimator found only " + rank + " directions for all targets together"));
        }
        return IntStream.range(0, targets.size())
                .mapToObj(t -> {
                    Fitter.Solved own = solved.get(t);
                    Estimate estimate = shared.get(t);
                    return fitters.get(t)
                            .assemble(
                                    new Fitter.Solved(
                                            own.rows(),
                                            own.problem()
                                                    .withRank(
                                                            estimate.subspace().rank()),
                                            estimate,
                                            own.time()),
                                    new NearCopies.Result(
                                            estimate.directions(), own.rows().scaling()));
                })
                .toList();
    }

    /** A given rank is that of all targets together, so one target gets as much of it as the estimator can find. */
    private Fitter.Solved solve(Fitter fitter, Fitter.Prepared rows) {
        for (int rank = options.rank().orElse(1); rank > 1; rank--) {
            try {
                return fitter.atRank(rank).solve(rows, Optional.empty());
            } catch (BadInputException tooHigh) {
                // A fault that a lower rank does not mend is thrown at rank 1.
            }
        }
        return fitter.solve(rows, Optional.empty());
    }

    private static void requireSameInputs(List<Fitter.Prepared> prepared) {
        List<Set<String>> inputs = prepared.stream()
                .map(rows ->
                        Set.copyOf(rows.dependence().rows().table().coding().origins()))
                .toList();
        for (Set<String> other : inputs) {
            Set<String> unshared = Sets.symmetricDifference(inputs.get(0), other);
            if (!unshared.isEmpty()) {
                throw new BadInputException("not every target can use "
                                + Names.quoted(unshared.stream().sorted().toList()))
                        .mendedBy(Setting.FEATURES);
            }
        }
    }

    /** Returns the best straight directions of one target: the estimator's, or those that its predictor prefers. */
    private SharedDirections.Target alone(Fitter.Solved solved) {
        Estimate estimate = solved.estimate();
        Scaling scaling = solved.rows().scaling();
        FitRows rows = solved.rows().dependence().rows();
        Function<Sums, Subspace> amongSamples = indices -> Subspace.spanning(scaling.toSamples(indices.axes()));
        Optional<Outcome> outcome = estimate.highestRankOfModel().isEmpty()
                ? Optional.empty()
                : Optional.of(new PredictorStep(solved.problem(), rows, options.withCurves(Curves.OFF), services.core())
                        .run(
                                rows.draw(scaling, options.seed(), services.core()),
                                estimate,
                                new NearCopies.Result(estimate.directions(), scaling)));
        return outcome.flatMap(found -> found.own()
                        .map(own -> new SharedDirections.Target(
                                rows.table().target(),
                                solved.problem(),
                                amongSamples.apply(own.indices()),
                                found.folds().stream()
                                        .map(fold ->
                                                amongSamples.apply(fold.model().indices()))
                                        .toList())))
                .orElseGet(() -> new SharedDirections.Target(
                        rows.table().target(), solved.problem(), estimate.subspace(), estimate.foldDirections()));
    }
}
