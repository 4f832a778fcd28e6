package io.zonal.diagnostics.columns;

import com.google.common.math.Quantiles;
import com.google.common.math.Stats;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.model.IndexModel;
import io.zonal.model.Scorecard;
import io.zonal.tables.ColumnSummary;
import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.LevelCoding;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How far the fits without each fold bear out a model's indices, and the points that each column adds to them. */
public final class IndexCurves {
    private static final int POINTS = 40;
    private static final int MOST_LEVELS = 20;

    /** The share of the values at each end that lie beyond a curve. */
    private static final double TAIL = 0.01;

    private static final double RIDGE = 1e-6;

    private final TracedRows traced;
    private final Coding coding;

    /** For each model, a row for each of its indices, with its centred values in the rows. */
    private final List<Matrix> indices;

    /**
     * The points of one column.
     *
     * @param values one row, ascending; none for levels
     * @param points a row for each index
     * @param sizes for each index, the standard deviation of the column's points as a share of its own
     */
    public record Curve(
            String column,
            Matrix values,
            List<String> levels,
            Matrix points,
            Matrix standardErrors,
            List<Double> sizes) {}

    /** Compares the models on some rows. */
    public IndexCurves(TracedRows traced, Coding coding) {
        this.traced = traced;
        this.coding = coding;
        this.indices = traced.indices.stream()
                .map(rows -> centred(Matrix.ofRows(rows).transpose()))
                .toList();
    }

    private static Matrix centred(Matrix rows) {
        double[] means =
                Arrays.stream(rows.toArray()).mapToDouble(Stats::meanOf).toArray();
        return Matrix.of(rows.rows(), rows.columns(), (a, i) -> rows.get(a, i) - means[a]);
    }

    /** Returns for each index the median, over the folds, of its correlation with the likest of theirs. */
    public List<Double> agreements() {
        List<Matrix> folds = indices.subList(1, indices.size());
        return Arrays.stream(indices.get(0).toArray())
                .map(own -> folds.isEmpty()
                        ? 1
                        : Quantiles.median()
                                .compute(folds.stream()
                                        .mapToDouble(fold -> Arrays.stream(fold.toArray())
                                                .mapToDouble(other -> Math.abs(Vectors.dot(own, other))
                                                        / Math.max(
                                                                Double.MIN_NORMAL,
                                                                Vectors.norm(own) * Vectors.norm(other)))
                                                .max()
                                                .orElse(0))
                                        .toArray()))
                .toList();
    }

    /** Returns the curves of at most so many columns, those that add most to an index first. */
    public List<Curve> leading(int most, Core core) {
        List<Matrix> mixings = Stream.concat(
                        Stream.of(Matrix.identity(indices.get(0).rows())),
                        indices.stream().skip(1).map(fold -> mixing(fold, core)))
                .toList();
        List<Scorecard> cards = traced.models.get(0).indices().columns();
        List<List<Double>> sizes = cards.stream().map(this::sizes).toList();
        return IntStream.range(0, cards.size())
                .boxed()
                .sorted(Comparator.comparingDouble(k -> -Collections.max(sizes.get(k))))
                .limit(most)
                .flatMap(k -> curve(cards.get(k).column(), sizes.get(k), mixings).stream())
                .toList();
    }

    /** A fold may have turned its indices, so the model's are regressed on them. */
    private Matrix mixing(Matrix fold, Core core) {
        if (fold.rows() == 0) {
            return Matrix.zeros(indices.get(0).rows(), 0);
        }
        Matrix gram = core.regressions().gram(fold.transpose());
        return indices.get(0)
                .times(fold.transpose())
                .times(Donors.inverse(gram.plusDiagonal(RIDGE * (gram.get(0, 0) + 1)), core));
    }

    private List<Double> sizes(Scorecard card) {
        Matrix points = centred(Matrix.ofRows(Arrays.stream(traced.rows.column(card.column()))
                        .mapToObj(card::at)
                        .toArray(double[][]::new))
                .transpose());
        return IntStream.range(0, points.rows())
                .mapToObj(a -> Vectors.norm(points.row(a))
                        / Math.max(
                                Double.MIN_NORMAL, Vectors.norm(indices.get(0).row(a))))
                .toList();
    }

    private Optional<Curve> curve(int column, List<Double> sizes, List<Matrix> mixings) {
        double[] values;
        List<String> names = List.of();
        if (coding.columns().get(column) instanceof LevelCoding levels) {
            int gap = levels.slots().size() - 1;
            List<Integer> slots = IntStream.rangeClosed(0, gap)
                    .filter(slot -> slot != gap - 1 && levels.slots().get(slot).rows() > 0)
                    .boxed()
                    .sorted(Comparator.comparingLong(
                            slot -> -levels.slots().get(slot).rows()))
                    .limit(MOST_LEVELS)
                    .sorted()
                    .toList();
            values = slots.stream()
                    .mapToDouble(slot -> slot == gap ? Double.NaN : slot)
                    .toArray();
            names = slots.stream()
                    .map(slot -> slot == gap
                            ? ColumnSummary.Effect.GAP
                            : levels.levels().get(slot))
                    .toList();
        } else {
            double[] sorted = Arrays.stream(traced.rows.column(column))
                    .filter(Double::isFinite)
                    .sorted()
                    .toArray();
            values = IntStream.range(0, sorted.length == 0 ? 0 : POINTS + 1)
                    .mapToDouble(k -> sorted[(int) ((TAIL + (1 - 2 * TAIL) * k / POINTS) * sorted.length)])
                    .distinct()
                    .toArray();
        }
        if (values.length < 2) {
            return Optional.empty();
        }
        List<Matrix> each = IntStream.range(0, mixings.size())
                .mapToObj(m -> points(traced.models.get(m), column, values, mixings.get(m))
                        .times(traced.models.get(0).pointScale()))
                .toList();
        return Optional.of(new Curve(
                coding.columns().get(column).name(),
                Matrix.ofRows(names.isEmpty() ? values : new double[0]),
                names,
                each.get(0),
                FoldErrors.of(traced.tested, each),
                sizes));
    }

    private static Matrix points(IndexModel model, int column, double[] values, Matrix mixing) {
        return model.indices()
                .of(column)
                .map(card -> Matrix.ofRows(Arrays.stream(values)
                                .mapToObj(value -> mixing.times(card.at(value)))
                                .toArray(double[][]::new))
                        .transpose())
                .orElseGet(() -> Matrix.zeros(mixing.rows(), values.length));
    }
}
