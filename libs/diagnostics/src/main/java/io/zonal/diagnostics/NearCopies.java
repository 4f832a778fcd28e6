package io.zonal.diagnostics;

import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.AffineMap;
import io.zonal.api.core.Core;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Problem;
import io.zonal.tables.coding.DroppedInput;
import io.zonal.tables.scaling.Scaling;
import io.zonal.tables.source.Names;
import io.zonal.toolkit.smoothing.Refinement;
import io.zonal.toolkit.smoothing.Responses;
import io.zonal.toolkit.smoothing.Smoother;
import io.zonal.toolkit.smoothing.Smoothers;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Keeps inputs that are nearly linear functions of others from taking over a direction. Whitening magnifies the little
 * that sets such an input apart, so noise gives it, and the inputs that it follows from, huge loadings that cancel. But that
 * little may be the signal, as for a start and an end time. So the loading goes only if the fit is as good without it.
 */
public final class NearCopies {
    /** An input is in doubt if the others leave less than one part in this many of its variance. */
    private static final double INFLATION = 200;

    /** A loading that is fitted to noise gains a few units of deviance, but not this many. */
    private static final double BEYOND_NOISE = 15;

    /** A weak signal gains little deviance too, so a direction must not turn by more than this cosine either. */
    private static final double LEAST_COSINE = 0.9;

    /** More near copies than this are tested only together; and if they are over a tenth of the inputs, as in a spectrum, not at all. */
    private static final int MOST_TESTED = 8;

    /** A smaller regression coefficient, beside the largest, does not make an input a source of another. */
    private static final double LEAST_COEFFICIENT = 0.05;

    private final Problem problem;
    private final Scaling scaling;
    private final List<String> origins;
    private final Core core;

    /** The directions and the scaling, without the inputs that were dropped. */
    public record Result(Matrix directions, Scaling scaling) {}

    /**
     * With whitening {@code M}, an input's loading is the product of the direction with its column of {@code M}, whose
     * squared length is its variance inflation. So projecting off that column drops the input, and regresses it on the rest.
     */
    private record State(Matrix columns, Matrix basis, Matrix axes, List<DroppedInput> dropped) {
        IntStream doubtful() {
            return IntStream.iterate(columns.rows() - 1, j -> j >= 0, j -> j - 1)
                    .filter(j -> Vectors.dot(columns.row(j), columns.row(j)) > INFLATION);
        }
    }

    /** Takes the name of the column that each input comes from. */
    public NearCopies(Problem problem, Scaling scaling, List<String> origins, Core core) {
        this.problem = problem;
        this.scaling = scaling;
        this.origins = origins;
        this.core = core;
    }

    /** Drops the near copies that add nothing to an estimate, and names those that stay. */
    public Result prune(Estimate estimate) {
        Matrix directions = estimate.directions();
        Matrix basis = estimate.subspace().basis();
        Matrix none = Subspace.none(directions.columns()).basis();
        Optional<State> first = scaling.map()
                .mixingMatrix()
                .map(mixing -> new State(mixing.transpose(), basis, none, List.of()))
                .filter(state ->
                        directions.rows() > 0 && state.doubtful().findAny().isPresent());
        if (first.isEmpty()) {
            return new Result(directions, scaling);
        }
        Smoothers smoothers = new Refinement(problem, Responses.Kind.LAW, core).smoothers();
        Smoother link = smoothers.best(estimate.subspace()).smoother();
        State pruned =
                pruned(new State(first.get().columns(), basis, link.axes(), List.of()), link, smoothers.samples());
        warnOfRest(pruned);
        if (pruned.dropped().isEmpty()) {
            return new Result(directions, scaling);
        }
        AffineMap map = AffineMap.mixing(
                origins.size(), scaling.map().columns(), pruned.columns().transpose());
        return new Result(
                directions.times(basis.transpose()).times(pruned.basis()), scaling.dropping(pruned.dropped(), map));
    }

    private State pruned(State start, Smoother link, Samples samples) {
        Predicate<State> isAsGood = state -> keepsDirections(state)
                && samples.rows()
                                * (Smoother.fit(samples, state.axes(), link.basis(), link.ridge(), core)
                                                .loss(core)
                                        - link.loss(core))
                        < BEYOND_NOISE
                                * link.axes().rows()
                                * Math.sqrt(state.dropped().size());
        State all = start;
        for (OptionalInt next = all.doubtful().findFirst();
                next.isPresent();
                next = all.doubtful().findFirst()) {
            all = without(all, next.getAsInt());
        }
        if (all.dropped().size() > Math.max(MOST_TESTED, origins.size() / 10)) {
            return start;
        }
        if (isAsGood.test(all)) {
            return all;
        }
        State state = start;
        for (int j : all.dropped().size() > MOST_TESTED
                ? new int[0]
                : start.doubtful().toArray()) {
            if (state.doubtful().anyMatch(other -> other == j)) {
                State trial = without(state, j);
                state = isAsGood.test(trial) ? trial : state;
            }
        }
        return state;
    }

    private boolean keepsDirections(State state) {
        double[] kept = core.algebra()
                .eigen(state.basis().times(state.basis().transpose()))
                .values();
        return kept[kept.length - 1] > LEAST_COSINE * LEAST_COSINE;
    }

    private State without(State state, int position) {
        double[] axis = Vectors.unit(state.columns().row(position));
        double[] along = state.columns().times(axis);
        along[position] = 0;
        double largest = Arrays.stream(along).map(Math::abs).max().orElseThrow();
        DroppedInput input = new DroppedInput(
                source(position),
                IntStream.range(0, along.length)
                        .filter(j -> Math.abs(along[j]) > LEAST_COEFFICIENT * largest)
                        .mapToObj(this::source)
                        .toList(),
                false);
        Matrix columns = projectedOff(state.columns(), axis);
        return new State(
                Matrix.of(columns.rows(), columns.columns(), (j, k) -> j == position ? 0 : columns.get(j, k)),
                projectedOff(state.basis(), axis),
                projectedOff(state.axes(), axis),
                Stream.concat(state.dropped().stream(), Stream.of(input)).toList());
    }

    private static Matrix projectedOff(Matrix rows, double[] axis) {
        double[] along = rows.times(axis);
        return Matrix.of(rows.rows(), rows.columns(), (i, k) -> rows.get(i, k) - along[i] * axis[k]);
    }

    private int source(int position) {
        return scaling.map().columns().get(position).source();
    }

    private void warnOfRest(State state) {
        List<String> names = state.doubtful()
                .sorted()
                .mapToObj(j -> origins.get(source(j)))
                .distinct()
                .toList();
        if (names.size() > 1) {
            problem.warn(names.size()
                    + " columns are nearly linear functions of the others, so their loadings mean little one by one: "
                    + Names.quoted(names));
        }
    }
}
