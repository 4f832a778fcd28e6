package io.zonal.model.penalised;

import com.google.common.primitives.Ints;
import io.zonal.api.Matrix;
import io.zonal.model.PenalisedModel;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * The rows of all folds, each with the prediction of the model that had not seen it.
 *
 * @param positions where they stand among {@link Outcome#rows()}, in ascending and so in random order
 * @param models that of each row
 * @param predicted one row for each: the mean alone, or the probability of each class
 */
public record HeldOutRows(RowSet rows, List<Integer> positions, List<PenalisedModel> models, Matrix predicted) {

    /** Returns them, if any rows were held out. */
    static Optional<HeldOutRows> of(RowSet all, List<FoldModel> folds) {
        Map<Integer, PenalisedModel> byRow = new TreeMap<>();
        folds.forEach(fold -> fold.held().forEach(row -> byRow.put(row, fold.model())));
        if (byRow.isEmpty()) {
            return Optional.empty();
        }
        RowSet rows = all.select(Ints.toArray(byRow.keySet()));
        List<PenalisedModel> models = List.copyOf(byRow.values());
        return Optional.of(new HeldOutRows(
                rows,
                List.copyOf(byRow.keySet()),
                models,
                Matrix.ofRows(IntStream.range(0, rows.count())
                        .mapToObj(i -> models.get(i).at(rows.inputs(i)))
                        .toArray(double[][]::new))));
    }

    /** Returns the first so many. */
    public HeldOutRows first(int most) {
        int count = Math.min(most, rows.count());
        return new HeldOutRows(
                rows.where(row -> true, count),
                positions.subList(0, count),
                models.subList(0, count),
                predicted.firstRows(count));
    }
}
