package io.zonal.training;

import com.google.common.primitives.Doubles;
import io.zonal.api.Vectors;
import io.zonal.api.core.Network;
import io.zonal.toolkit.plugin.Parallel;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Straightens the curves, and takes out the columns, that add little to an index. Held-out rows decide how little. */
final class Pruner {
    /** The losses that one curve or column may cost, as shares of the model's own; the boldest first. */
    private static final List<Double> LIMITS = List.of(1e-2, 3e-3, 1e-3, 3e-4, 1e-4, 0.0);

    /** A bend has more freedom than a line, and so must add this many times as much. */
    private static final double BEND = 3;

    private Pruner() {}

    /** Returns the simplest pruning that is about as good as the best. Its indices are in order, and if they may be mixed, uncorrelated and sparse. */
    static CandidateModel pruned(CandidateModel model, Task task, boolean keepsBends, boolean mayMix) {
        List<PrincipalIndices> members = Parallel.map(task.core, model.members().size(), k -> {
            Network network = model.members().get(k).network();
            return mayMix
                    ? PrincipalIndices.of(network, task).sparse(task.grid)
                    : PrincipalIndices.unmixed(network, task);
        });
        double loss = Math.max(0, task.loss(model.losses()));
        List<CandidateModel> prunings = Parallel.map(
                task.core,
                LIMITS.size(),
                step -> task.judge(
                        model.name(),
                        IntStream.range(0, members.size())
                                .mapToObj(k -> new CandidateModel.Member(
                                        model.members().get(k).split(),
                                        pruned(members.get(k), LIMITS.get(step) * loss, keepsBends, task.grid)))
                                .toList()));
        return task.choose(prunings);
    }

    private static Network pruned(PrincipalIndices indices, double limit, boolean keepsBends, Grid grid) {
        Network network = indices.network();
        int rank = network.link().indices();
        double[][] variances = new double[rank][grid.columns.size()];
        for (int a = 0; a < rank; a++) {
            for (int j = 0; j < variances[a].length; j++) {
                double[] points = grid.pointsOf(network.points(), j, a);
                variances[a][j] = grid.columns.get(j).meanOfProduct(points, points);
            }
        }
        return new Network(
                grid.points(rank, (j, a) -> {
                    double least = limit / Math.max(Double.MIN_NORMAL, indices.sensitivities()[a]);
                    // The rank is settled, so each index keeps its largest column.
                    if (variances[a][j] < Math.min(least, Doubles.max(variances[a]))) {
                        return new double[grid.columns.get(j).slots()];
                    }
                    double[] points = grid.pointsOf(network.points(), j, a);
                    return keepsBends || grid.columns.get(j).isCyclic()
                            ? points
                            : straightened(
                                    points, grid.columns.get(j), Math.min(BEND * least, Doubles.max(variances[a]) / 2));
                }),
                network.link());
    }

    private static double[] straightened(double[] points, ColumnGrid column, double least) {
        double[] bend = Arrays.copyOf(points, column.knots().length);
        double[] line = column.nearestLine(bend);
        Vectors.addScaled(bend, -1, line);
        if (column.meanOfProduct(bend, bend) < least) {
            System.arraycopy(line, 0, points, 0, line.length);
        }
        return points;
    }
}
