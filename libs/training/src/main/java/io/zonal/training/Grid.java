package io.zonal.training;

import io.zonal.api.Matrix;
import io.zonal.api.core.Core;
import io.zonal.api.core.Network;
import io.zonal.api.core.SlotRows;
import io.zonal.toolkit.plugin.Parallel;
import io.zonal.validation.RowSet;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;

/** The slots of all columns that a model may read, one column after another. */
final class Grid {
    private static final int FEWEST_KNOTS = 14;

    /** A step of training costs a number the square of its knots. Beyond the fewest, all together may cost this much. */
    private static final double SQUARED_KNOTS = 12_000;

    final List<ColumnGrid> columns;
    private final int[] starts;

    /** A number has two thirds of the root of the rows as knots. */
    Grid(RowSet rows, List<Variable> variables, Core core) {
        int most = (int)
                Math.max(FEWEST_KNOTS, Math.sqrt(Math.min(SQUARED_KNOTS / variables.size(), rows.count() * 4.0 / 9)));
        this.columns = Parallel.map(core, variables.size(), j -> {
            Variable variable = variables.get(j);
            return ColumnGrid.of(variable, rows.column(variable.column()), most);
        });
        this.starts = new int[columns.size() + 1];
        for (int j = 0; j < columns.size(); j++) {
            starts[j + 1] = starts[j] + columns.get(j).slots();
        }
    }

    int slots() {
        return starts[columns.size()];
    }

    /** Returns how many straight indices can differ: one for a number, and one for each level but the first. */
    int features() {
        return Math.max(
                1,
                columns.stream()
                        .mapToInt(column -> column.knots().length > 0 ? 1 : column.slots() - 3)
                        .sum());
    }

    /** Finds the slots of some rows, which lie within the knots. */
    SlotRows place(RowSet rows) {
        int width = columns.size();
        int[] slots = new int[Math.multiplyExact(rows.count(), width)];
        float[] shares = new float[slots.length];
        for (int j = 0; j < width; j++) {
            ColumnGrid column = columns.get(j);
            double[] values = rows.column(column.column());
            for (int i = 0, cell = j; i < values.length; i++, cell += width) {
                int slot = column.slot(values[i]);
                slots[cell] = starts[j] + slot;
                shares[cell] = (float) column.share(values[i], slot);
            }
        }
        return new SlotRows(width, slots, shares);
    }

    /** Returns one column's points in one index. */
    double[] pointsOf(Matrix points, int column, int index) {
        return points.block(starts[column], columns.get(column).slots(), index, 1)
                .column(0);
    }

    /** Puts together the points of each column in each of so many indices. */
    Matrix points(int indices, BiFunction<Integer, Integer, double[]> ofColumnAndIndex) {
        double[][] all = new double[indices][slots()];
        for (int a = 0; a < indices; a++) {
            for (int j = 0; j < columns.size(); j++) {
                double[] own = ofColumnAndIndex.apply(j, a);
                System.arraycopy(own, 0, all[a], starts[j], own.length);
            }
        }
        return Matrix.of(slots(), indices, (slot, a) -> all[a][slot]);
    }

    /** Returns the same function, in which each column adds 0 on average, and so does a slot that no row has. */
    Network centred(Network network) {
        double[] shifts = new double[network.link().indices()];
        Matrix points = points(shifts.length, (j, a) -> {
            ColumnGrid column = columns.get(j);
            double[] own = pointsOf(network.points(), j, a);
            shifts[a] += column.mean(own);
            double[] centred = column.centred(own);
            Arrays.setAll(centred, k -> k < column.knots().length || column.rows()[k] > 0 ? centred[k] : 0);
            return centred;
        });
        return new Network(points, network.link().after(Matrix.identity(shifts.length), shifts));
    }

    /** Returns the indices of a row. */
    static double[] indices(Matrix points, SlotRows cells, int row) {
        double[] indices = new double[points.columns()];
        for (int cell = row * cells.columns(); cell < (row + 1) * cells.columns(); cell++) {
            int slot = cells.slots()[cell];
            double share = cells.shares()[cell];
            for (int a = 0; a < indices.length; a++) {
                indices[a] += (1 - share) * points.get(slot, a) + (share > 0 ? share * points.get(slot + 1, a) : 0);
            }
        }
        return indices;
    }
}
