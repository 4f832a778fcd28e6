package io.zonal.model.penalised;

import com.google.common.math.Quantiles;
import io.zonal.api.Seeds;
import io.zonal.api.core.Core;
import io.zonal.model.Family;
import io.zonal.model.NoiseScale;
import io.zonal.model.PenalisedModel;
import io.zonal.model.Ranges;
import io.zonal.model.Sums;
import io.zonal.toolkit.Parallel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Learns where a model errs most: a regression of the logarithm of its residuals' size on the inputs, and on curves of its indices and
 * its mean. It is fitted to each half of the rows, so that no row's error is judged by a scale that has seen it.
 */
final class NoiseFit {

    private static final int MOST_ROWS = 4000;
    private static final int FEWEST_ROWS = 30;

    /** Beyond this many inputs, or one for every few rows, only the indices and the mean are used. */
    private static final int MOST_INPUTS = 400;

    private static final int ROWS_PER_INPUT = 4;

    /** Keeps the logarithm of a residual near 0 modest, as a share of the median size. */
    private static final double FLOOR = 0.05;

    private final Outcome outcome;
    private final long seed;
    private final List<NoiseScale> halves = new ArrayList<>();

    NoiseFit(Outcome outcome, List<InputGroup> inputs, long seed, Core core) {
        this.outcome = outcome;
        this.seed = Seeds.derive(seed, "noise");
        PenalisedModel model = outcome.model();
        RowSet rows = outcome.rows().where(row -> true, MOST_ROWS);
        double[][] features = rows.evaluate(NoiseScale.width(model), row -> NoiseScale.features(model, row));
        double[] sizes = new double[rows.count()];
        Arrays.setAll(sizes, i -> Math.abs(rows.y[i] - features[features.length - 1][i]));
        double floor = FLOOR * Quantiles.median().compute(sizes);
        RowSet all = new RowSet(
                features,
                Arrays.stream(sizes).map(size -> Math.log(size + floor)).toArray(),
                rows.tags);
        List<RowSet> parts = IntStream.range(0, 2)
                .mapToObj(half -> all.where(row -> halfOf(row) == half, MOST_ROWS))
                .toList();
        if (floor > 0 && model.indices().count() > 0 && parts.stream().allMatch(part -> part.count() >= FEWEST_ROWS)) {
            Terms terms = Terms.of(all, groups(inputs, rows, features.length), j -> j >= rows.x.length);
            halves.addAll(Parallel.map(core, 2, half -> fitted(parts.get(half), terms, core)));
        }
    }

    private List<InputGroup> groups(List<InputGroup> inputs, RowSet rows, int features) {
        boolean areFew = rows.x.length <= Math.min(MOST_INPUTS, rows.count() / ROWS_PER_INPUT);
        return Stream.concat(
                        inputs.stream()
                                .filter(group ->
                                        areFew && group.inputs().stream().allMatch(outcome.model()::reads)),
                        IntStream.range(rows.x.length, features).mapToObj(j -> new InputGroup(List.of(j), false)))
                .toList();
    }

    private static NoiseScale fitted(RowSet rows, Terms terms, Core core) {
        MemberFitter fitter =
                new MemberFitter(rows, () -> new TermValues(terms, rows), Family.GAUSSIAN, Target.of(rows.y, 0), core);
        Sums logarithm = fitter.flat(fitter.additive(), 1).asSums();
        return new NoiseScale(logarithm, Ranges.of(rows.evaluate(1, logarithm::at)));
    }

    /** Copies and groups stay together. */
    private int halfOf(int row) {
        RowSet rows = outcome.rows();
        long name = rows.tags.areDependent()
                ? rows.tags.unit(row)
                : Seeds.derive(Double.doubleToLongBits(rows.y[row]), Arrays.hashCode(rows.inputs(row)));
        return Seeds.uniform(seed, name) < 0.5 ? 0 : 1;
    }

    /** Returns the size at a held-out row, by the half that it is not in. */
    double at(HeldOutRows held, int row) {
        double[] features = NoiseScale.features(outcome.model(), held.rows().inputs(row));
        features[features.length - 1] = held.predicted().get(row, 0);
        return halves.get(1 - halfOf(held.positions().get(row))).at(features);
    }

    /** Returns the mean of both halves, unless the rows were too few. */
    Optional<NoiseScale> scale() {
        return halves.stream()
                .reduce((first, second) -> new NoiseScale(
                        first.logarithm().averagedWith(second.logarithm()),
                        new Ranges(
                                first.range().ends().plus(second.range().ends()).times(0.5))));
    }
}
