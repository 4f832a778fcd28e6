package io.zonal.training;

import io.zonal.api.Matrix;
import io.zonal.api.Monotone;
import io.zonal.api.Vectors;
import io.zonal.api.core.Architecture;
import io.zonal.api.core.Ensemble;
import io.zonal.api.core.Network;
import io.zonal.toolkit.order.Ranks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Makes a model monotone in some columns, by its form. Its link cannot fall in its first indices, the rising ones. Such a column
 * has a monotone curve in each of those, and none in the others. So no row, however far out, can break the constraint.
 */
final class Constraints {
    private final Task task;

    /** For each column of the grid 1, -1, or 0 if it is free. */
    private final int[] signs;

    /** Takes the columns by their places in the rows. */
    Constraints(Task task, Map<Integer, Monotone> byColumn) {
        this.task = task;
        this.signs = task.grid.columns.stream()
                .map(column -> byColumn.get(column.column()))
                .mapToInt(way -> way == null ? 0 : way.sign())
                .toArray();
    }

    /** Returns the number of columns that are held. */
    int count() {
        return (int) Arrays.stream(signs).filter(sign -> sign != 0).count();
    }

    /**
     * Returns the number of rising indices before a link of some rank. One for each column is enough: if the curves are straight, take
     * the directions in which those columns move the indices as the first axes.
     */
    int rising(int rank) {
        return Math.min(count(), rank);
    }

    /** Gives the columns that are held ramps in place of their terms. */
    Architecture applyTo(Architecture free, int rising) {
        Architecture.Rates rates = free.rates();
        boolean isCurved = rates.bends() > 0
                && free.columns().stream().anyMatch(column -> column.bends().columns() > 0);
        return new Architecture(
                IntStream.range(0, signs.length)
                        .mapToObj(j -> signs[j] == 0
                                ? free.columns().get(j)
                                : CurveBasis.monotone(task.grid.columns.get(j), signs[j], isCurved))
                        .toList(),
                free.slopes(),
                free.heads(),
                new Architecture.Rates(
                        rates.slopes(),
                        isCurved ? rates.bends() : rates.slopes(),
                        rates.levels(),
                        rates.link(),
                        rates.direct()),
                free.shrinkage(),
                rising);
    }

    /** Returns a network whose rising indices are those that the held columns move most, turned their way, and whose link is new. */
    Network rearranged(PrincipalIndices free, RandomGenerator random) {
        PrincipalIndices sparse = free.sparse(task.grid);
        Matrix points = sparse.network().points();
        int rank = points.columns();
        double[] pulls = new double[rank];
        for (int j = 0; j < signs.length; j++) {
            ColumnGrid column = task.grid.columns.get(j);
            for (int a = 0; a < rank && signs[j] != 0; a++) {
                pulls[a] += signs[j]
                        * Math.sqrt(Math.max(0, sparse.sensitivities()[a]))
                        * column.meanOfProduct(CurveBasis.line(column), task.grid.pointsOf(points, j, a));
            }
        }
        int[] order =
                Ranks.order(Arrays.stream(pulls).map(pull -> -Math.abs(pull)).toArray());
        return new Network(
                Matrix.of(
                        points.rows(), rank, (slot, a) -> (pulls[order[a]] < 0 ? -1 : 1) * points.get(slot, order[a])),
                Starts.risingLink(task, rank, rising(rank), random));
    }

    /** Moves the curves of the held columns into the weights of their ramps, and drops what those cannot give. */
    Ensemble.Start start(Network network, Architecture architecture) {
        int rank = network.link().indices();
        List<double[]> weights = new ArrayList<>();
        for (int j = 0; j < signs.length; j++) {
            Matrix terms = architecture.columns().get(j).bends();
            double[][] own = new double[rank][terms.columns()];
            for (int a = 0; a < architecture.rising() && signs[j] != 0; a++) {
                own[a] = weightsOf(terms, task.grid.pointsOf(network.points(), j, a));
            }
            weights.addAll(List.of(Matrix.ofRows(own).transpose().toArray()));
        }
        Matrix points = task.grid.points(rank, (j, a) -> {
            double[] own = task.grid.pointsOf(network.points(), j, a);
            Arrays.fill(own, 0, signs[j] == 0 ? 0 : task.grid.columns.get(j).knots().length, 0);
            return own;
        });
        return new Ensemble.Start(
                new Network(points, network.link()),
                Matrix.zeros(signs.length, rank),
                Matrix.ofRows(weights.toArray(double[][]::new)));
    }

    /** Gives each ramp in turn, the longest first, as much as leaves the rest of the curve monotone. */
    private static double[] weightsOf(Matrix ramps, double[] curve) {
        double[] rest = curve.clone();
        double[] weights = new double[ramps.columns()];
        for (int m = 0; m < weights.length; m++) {
            double[] ramp = ramps.column(m);
            weights[m] = Math.max(
                    0,
                    IntStream.range(1, ramp.length)
                            .filter(k -> ramp[k] != ramp[k - 1])
                            .mapToDouble(k -> (rest[k] - rest[k - 1]) / (ramp[k] - ramp[k - 1]))
                            .min()
                            .orElse(0));
            Vectors.addScaled(rest, -weights[m], ramp);
        }
        return weights;
    }
}
