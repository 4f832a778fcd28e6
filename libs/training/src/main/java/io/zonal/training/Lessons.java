package io.zonal.training;

import com.google.common.primitives.Ints;
import io.zonal.api.Seeds;
import io.zonal.api.core.Ensemble;
import io.zonal.api.core.Examples;
import io.zonal.api.core.SlotRows;
import io.zonal.validation.Folds;
import io.zonal.validation.RowSet;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * What a blend predicts, as examples without noise. They are rows of the table, and rows that are mixed from pairs of those. A
 * member of a split learns from the part of the blend that was fitted to that split, so its held-out rows stay unseen.
 */
final class Lessons {
    private static final int MIXED_ROWS = 8000;

    /** The most labels of one split that rows of the table give. */
    private static final int MOST_LABELS = 400_000;

    private static final int FEWEST_ROWS = 10_000;

    /** A number with fewer different values than this is not mixed, but taken from one of the two rows. */
    private static final int FEW_VALUES = 8;

    private final Task task;
    private final SlotRows cells;

    /** The row of the table that each is, or is nearest to. */
    private final int[] sources;

    /** For each split, the means of each row. */
    private final float[][] labels;

    Lessons(Task task, Blend teacher) {
        int outputs = task.responses.outputs();
        int real = Math.min(task.rows.count(), Math.max(FEWEST_ROWS, MOST_LABELS / outputs));
        RandomGenerator random = Seeds.generator(task.rows.seed, "lessons");
        this.task = task;
        this.sources = IntStream.range(0, real + MIXED_ROWS)
                .map(i -> i < real ? i : random.nextInt(real))
                .toArray();
        this.cells = task.grid.place(mixed(real, random));
        this.labels = new float[Folds.ALL + 1][sources.length * outputs];
        for (int k = 0; k < teacher.parts().size(); k++) {
            add(teacher.parts().get(k), teacher.weights()[k]);
        }
    }

    private RowSet mixed(int real, RandomGenerator random) {
        RowSet table = task.rows.values;
        RowSet rows = table.select(sources);
        for (int i = real; i < sources.length; i++) {
            int other = random.nextInt(table.count());
            double share = Math.pow(random.nextDouble(), 2) / 2;
            for (ColumnGrid column : task.grid.columns) {
                double[] values = rows.column(column.column());
                double second = table.column(column.column())[other];
                double between = values[i] + share * (second - values[i]);
                boolean isMixed = column.knots().length >= FEW_VALUES && !Double.isNaN(between);
                values[i] = isMixed ? between : random.nextDouble() < share ? second : values[i];
            }
        }
        return rows;
    }

    /** The members of all splits together teach the model of all rows, unless they are one to a split. */
    private void add(CandidateModel part, double weight) {
        List<Integer> splits =
                part.members().stream().map(CandidateModel.Member::split).toList();
        int[][] bySplit = Task.membersBySplit(splits);
        if (bySplit[Folds.ALL].length > 1) {
            bySplit[Folds.ALL] = IntStream.range(0, splits.size()).toArray();
        }
        Task.forEachRow(task.load(part.members()), cells, count(), (outputs, row, position) -> {
            for (int split = 0; split <= Folds.ALL; split++) {
                double[] means = task.responses.means(
                        task.average(outputs, bySplit[split], position), task.offset(sources[row]));
                for (int c = 0; c < means.length; c++) {
                    labels[split][row * means.length + c] += (float) (weight * means[c]);
                }
            }
        });
    }

    int count() {
        return sources.length;
    }

    /** Returns them for members that each belong to a split. */
    Examples examples(List<Integer> ofMembers) {
        int[] splits = Ints.toArray(ofMembers);
        int outputs = task.responses.outputs();
        Examples real = task.examples(ofMembers);
        return new Examples() {
            @Override
            public SlotRows cells() {
                return cells;
            }

            @Override
            public void weights(int row, float[] ofMembers) {
                real.weights(sources[row], ofMembers);
            }

            @Override
            public void labels(int row, int output, float[] ofMembers) {
                for (int member = 0; member < splits.length; member++) {
                    ofMembers[member] = labels[splits[member]][row * outputs + output];
                }
            }

            @Override
            public double offset(int row) {
                return task.offset(sources[row]);
            }

            @Override
            public int bringIntoCache(int[] rows) {
                float sum = 0;
                for (float[] ofSplit : labels) {
                    for (int row : rows) {
                        sum += ofSplit[row * outputs];
                    }
                }
                int[] nearest = new int[rows.length];
                Arrays.setAll(nearest, k -> sources[rows[k]]);
                return (int) sum + real.bringIntoCache(nearest);
            }
        };
    }

    /** Returns how far each member is from the whole blend, on about so many of the rows. */
    double[] distances(Ensemble ensemble, int members, int most) {
        double[] distances = new double[members];
        int outputs = task.responses.outputs();
        Task.forEachRow(ensemble, cells, Math.min(most, count()), (eta, row, position) -> {
            double[] taught = new double[outputs];
            Arrays.setAll(taught, c -> labels[Folds.ALL][row * outputs + c]);
            for (int member = 0; member < members; member++) {
                distances[member] += task.responses.divergence(
                        taught,
                        task.responses.means(
                                task.average(eta, new int[] {member}, position), task.offset(sources[row])));
            }
        });
        return distances;
    }
}
