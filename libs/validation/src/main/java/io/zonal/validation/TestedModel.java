package io.zonal.validation;

import com.google.common.primitives.Ints;
import io.zonal.model.IndexModel;
import io.zonal.model.Scores;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The model of one target, and how it did on rows that it had not seen.
 *
 * @param rows the values of those that it was fitted to, in random order
 * @param folds the same kind of model, fitted without each of some folds
 * @param held rows of those folds, with what it gave for them
 * @param linearScores how a ridge regression of the same family did on those rows
 */
public record TestedModel(
        IndexModel model,
        RowSet rows,
        List<FoldModel> folds,
        Optional<HeldOutRows> held,
        Optional<Scores> linearScores) {
    /** The steepest prediction is looked for among so many rows. */
    private static final int MOST_ROWS = 20_000;

    /** Returns the standard deviation of the target, or of being in the commonest class; but 1 for a constant. */
    public double deviation() {
        double[] labels = rows.labels();
        if (model.hasClasses()) {
            int[] counts = new int[model.link().outputs() + 1];
            Arrays.stream(labels).forEach(label -> counts[(int) label]++);
            int commonest = Ints.indexOf(counts, Ints.max(counts));
            labels = Arrays.stream(labels)
                    .map(label -> label == commonest ? 1 : 0)
                    .toArray();
        }
        double variance = rows.groups().variance(labels);
        return variance > 0 ? Math.sqrt(variance) : 1;
    }

    /** Returns the largest derivative of a row's prediction in its score. Among several classes, two scores may be off at once. */
    public double steepest() {
        if (!model.family().isLogarithmic()) {
            return model.family().slope(0.5) * Math.min(2, model.link().outputs());
        }
        return IntStream.range(0, Math.min(MOST_ROWS, rows.count()))
                .mapToDouble(i -> model.at(rows.row(i), rows.tags().offset(i))[0])
                .max()
                .orElseThrow();
    }
}
