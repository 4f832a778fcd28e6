package io.zonal.training;

import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.LinkNetwork;
import io.zonal.api.core.Network;
import io.zonal.api.data.RowTags;
import io.zonal.model.IndexModel;
import io.zonal.model.Ranges;
import io.zonal.model.Scorecard;
import io.zonal.model.Scorecards;
import io.zonal.validation.Folds;
import io.zonal.validation.RowSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Turns a network into the model of each target, in the units of the table. */
final class IndexModels {
    /** A curve whose bend is less than this share of its size is straight, up to the rounding of floats. */
    private static final double ROUNDING = 1e-5;

    /** A bent link follows an index this share of its range past the ends of that. */
    private static final double MARGIN = 0.05;

    /** A bent curve goes on for this share of the range of its column, and a bent link follows a straight trend as far. */
    private static final double REACH = 0.2;

    /** A prediction rises or falls with an index if the sum of its moves is this share of the sum of their sizes. */
    private static final double MOSTLY = 0.25;

    private static final int TREND_ROWS = 500;

    private final Task task;

    private final Scorecards scorecards;
    private final LinkNetwork link;
    private final Ranges ranges;

    /** The rows of the split that set the ranges and the intercepts, and their indices. */
    private final int[] rows;

    private final double[][] indices;

    /**
     * Each index is scaled and shifted so that its straight part is the product of a unit vector with the row's features.
     *
     * @param isTurned whether an index is turned so that the prediction rises with it. Otherwise, and where the prediction does
     *     neither, its largest loading is positive
     */
    IndexModels(Network given, int split, boolean isTurned, Task task) {
        Network centred = task.grid.centred(given);
        int rank = centred.link().indices();
        double[] factors = new double[rank];
        double[] bases = new double[rank];
        this.task = task;

        for (int a = 0; a < rank; a++) {
            double[] loadings = loadings(centred.points(), a);
            double largest =
                    Arrays.stream(loadings).reduce(0, (one, other) -> Math.abs(other) > Math.abs(one) ? other : one);
            double trend = isTurned ? trend(centred, a) : 0;
            double size = largest == 0 ? 1 : Math.abs(largest) * Vectors.norm(Vectors.scaled(1 / largest, loadings));
            factors[a] = ((Math.abs(trend) > MOSTLY ? trend : largest) < 0 ? -1 : 1) / size;
            bases[a] = -factors[a] * atOrigin(centred.points(), a);
        }
        Matrix points = centred.points().times(Matrix.of(rank, rank, (a, b) -> a == b ? factors[a] : 0));
        double[] shifts = new double[rank];
        Arrays.setAll(shifts, a -> -bases[a] / factors[a]);
        this.link = centred.link().after(Matrix.of(rank, rank, (a, b) -> a == b ? 1 / factors[a] : 0), shifts);
        this.scorecards = new Scorecards(
                Matrix.ofRows(bases),
                IntStream.range(0, task.grid.columns.size())
                        .mapToObj(j -> scorecard(points, j))
                        .flatMap(Optional::stream)
                        .toList());
        this.rows = IntStream.range(0, split == Folds.ALL ? task.rows.count() : task.rows.judged.rows())
                .filter(i -> task.rows.folds.isFitted(i, split))
                .toArray();
        this.indices = new double[rows.length][];
        Arrays.setAll(indices, i -> scorecards.at(task.rows.values.row(rows[i])));
        this.ranges = new Ranges(Matrix.of(rank, 2, this::end));
    }

    private double end(int index, int which) {
        DoubleSummaryStatistics range =
                Arrays.stream(indices).mapToDouble(row -> row[index]).summaryStatistics();
        double margin = MARGIN * (range.getMax() - range.getMin());
        double drift = task.rows
                .trend()
                .flatMap(trend -> scorecards.of(trend.column()))
                .filter(card -> !card.isCurved())
                .map(card ->
                        REACH * (card.points().get(1, index) - card.points().get(0, index)))
                .orElse(0.0);
        return which == 0 ? range.getMin() - margin + Math.min(0, drift) : range.getMax() + margin + Math.max(0, drift);
    }

    /** The features are the numbers, and each level but the first. */
    private double[] loadings(Matrix points, int index) {
        return IntStream.range(0, task.grid.columns.size())
                .mapToObj(j -> {
                    ColumnGrid column = task.grid.columns.get(j);
                    double[] own = task.grid.pointsOf(points, j, index);
                    return column.knots().length > 0
                            ? DoubleStream.of(column.slope(Arrays.copyOf(own, column.knots().length)))
                            : Arrays.stream(own, 1, Math.max(1, own.length - 2)).map(level -> level - own[0]);
                })
                .flatMapToDouble(stream -> stream)
                .toArray();
    }

    /** Returns the straight part of an index where all features are 0. */
    private double atOrigin(Matrix points, int index) {
        double sum = 0;
        for (int j = 0; j < task.grid.columns.size(); j++) {
            ColumnGrid column = task.grid.columns.get(j);
            double[] own = task.grid.pointsOf(points, j, index);
            double[] atKnots = Arrays.copyOf(own, column.knots().length);
            sum += atKnots.length == 0
                    ? own[0]
                    : column.mean(atKnots) - column.slope(atKnots) * column.mean(column.knots());
        }
        return sum;
    }

    /** Returns from -1 to 1 how the first target moves with an index. Several classes have no way up. */
    private double trend(Network network, int index) {
        double sum = 0;
        double sizes = Double.MIN_NORMAL;
        for (int i = 0; i < Math.min(TREND_ROWS, task.rows.count()) && task.responses.each.get(0).outputs == 1; i++) {
            double[] here = Grid.indices(network.points(), task.rows.cells, i);
            double before = network.link().at(here)[0];
            here[index] += i % 2 == 0 ? 0.25 : -0.25;
            double move = (i % 2 == 0 ? 1 : -1) * (network.link().at(here)[0] - before);
            sum += move;
            sizes += Math.abs(move);
        }
        return sum / sizes;
    }

    private Optional<Scorecard> scorecard(Matrix points, int position) {
        ColumnGrid column = task.grid.columns.get(position);
        int count = column.knots().length;
        double[][] own = new double[points.columns()][];
        Arrays.setAll(own, a -> task.grid.pointsOf(points, position, a));
        if (Arrays.stream(own).flatMapToDouble(Arrays::stream).allMatch(value -> value == 0)) {
            return Optional.empty();
        }
        double[] slopes = new double[own.length];
        List<Boolean> bent = new ArrayList<>();
        for (int a = 0; a < own.length; a++) {
            double[] curve = Arrays.copyOf(own[a], count);
            double[] line = column.nearestLine(curve);
            double size = Arrays.stream(curve).map(Math::abs).max().orElse(0);
            slopes[a] = column.slope(curve);
            bent.add(IntStream.range(0, count).anyMatch(k -> Math.abs(curve[k] - line[k]) > ROUNDING * size));
            if (!bent.get(a)) {
                System.arraycopy(line, 0, own[a], 0, count);
            }
            // Only a bent curve stays level beyond its knots.
            bent.set(a, bent.get(a) || (column.shape() == Variable.Shape.LEVELLING && size > 0));
        }
        // Straight curves need only their ends.
        int[] kept = IntStream.range(0, column.slots())
                .filter(k -> k == 0 || k >= count - 1 || bent.contains(true))
                .toArray();
        Scorecard card = new Scorecard(
                column.column(),
                Matrix.ofRows(RowSet.select(
                        column.knots(),
                        Arrays.stream(kept).filter(k -> k < count).toArray())),
                Matrix.of(kept.length, own.length, (k, a) -> own[a][kept[k]]),
                Matrix.ofRows(slopes),
                List.copyOf(bent));
        return Optional.of(card.isCurved() && column.shape() == Variable.Shape.FREE ? continued(card) : card);
    }

    /**
     * Adds a knot beyond each end, up to which the curves go on as they came. Were they to level off at once, columns whose
     * points nearly cancel, as in a spectrum, would cease to at the first step outside.
     */
    private static Scorecard continued(Scorecard card) {
        double[] knots = card.knots().row(0);
        double first = knots[0];
        double last = knots[knots.length - 1];
        double reach = REACH * (last - first);
        List<double[]> points = new ArrayList<>(List.of(card.points().toArray()));
        points.add(knots.length, mirrored(card, last, -reach));
        points.add(0, mirrored(card, first, reach));
        return new Scorecard(
                card.column(),
                Matrix.ofRows(Doubles.concat(new double[] {first - reach}, knots, new double[] {last + reach})),
                Matrix.ofRows(points.toArray(double[][]::new)),
                card.slopes(),
                card.bent());
    }

    /** Returns {@code 2 f(end) - f(end + inwards)}. */
    private static double[] mirrored(Scorecard card, double end, double inwards) {
        double[] points = Vectors.scaled(2, card.at(end));
        Vectors.addScaled(points, -1, card.at(end + inwards));
        return points;
    }

    /** Returns the model of one target. On the rows of the split, its means add up to the labels. */
    IndexModel of(int target) {
        Response response = task.responses.each.get(target);
        LinkNetwork own = response.inUserUnits(link, task.responses.start(target));
        if (response.outputs == 1) {
            RowTags tags = task.rows.values.tags().select(rows);
            double[] eta = new double[rows.length];
            for (int i = 0; i < eta.length; i++) {
                eta[i] = own.at(indices[i])[0] + tags.offset(i);
            }
            double shift = response.family.balancingShift(RowSet.select(response.target.labels(), rows), eta, tags);
            own = own.before(Matrix.identity(1), new double[] {shift});
        }
        return new IndexModel(response.family, response.target.classes() > 0, scorecards, ranges, own);
    }
}
