package io.zonal.validation;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import io.zonal.api.Matrix;
import io.zonal.model.IndexModel;
import io.zonal.model.Scores;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Rows, each with the prediction of a model that had not seen it.
 *
 * @param positions where they stand among the rows of the fit, in ascending and so in random order
 * @param models that of each row
 * @param predicted one row for each: the mean alone, or the probability of each class
 */
public record HeldOutRows(RowSet rows, List<Integer> positions, List<IndexModel> models, Matrix predicted) {
    /** Returns those of some rows whose fold has a model, if there are any. */
    public static Optional<HeldOutRows> of(RowSet all, Folds folds, List<FoldModel> fitted) {
        Map<Integer, IndexModel> byFold = fitted.stream().collect(Collectors.toMap(FoldModel::fold, FoldModel::model));
        int[] positions = IntStream.range(0, all.count())
                .filter(i -> byFold.containsKey(folds.of(i)))
                .toArray();
        if (positions.length == 0) {
            return Optional.empty();
        }
        RowSet rows = all.select(positions);
        List<IndexModel> models = Arrays.stream(positions)
                .mapToObj(i -> requireNonNull(byFold.get(folds.of(i))))
                .toList();
        double[][] predicted = new double[positions.length][];
        Arrays.setAll(predicted, i -> models.get(i).at(rows.row(i), rows.tags().offset(i)));
        return Optional.of(new HeldOutRows(rows, Ints.asList(positions), models, Matrix.ofRows(predicted)));
    }

    /** Returns the first so many. */
    public HeldOutRows first(int most) {
        int count = Math.min(most, rows.count());
        return new HeldOutRows(
                rows.first(count), positions.subList(0, count), models.subList(0, count), predicted.firstRows(count));
    }

    /** Measures the predictions. */
    public Scores scores() {
        return Scores.of(models.get(0).family(), rows.labels(), predicted.toArray(), rows.tags());
    }
}
