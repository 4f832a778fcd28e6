package io.zonal.diagnostics.rows;

import com.google.common.math.Stats;
import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import io.zonal.api.Notice;
import io.zonal.api.Vectors;
import io.zonal.api.data.RowTags;
import io.zonal.tables.coding.CodedTable;
import io.zonal.tables.source.Cells;
import io.zonal.tables.source.Places;
import io.zonal.toolkit.order.Ranks;
import io.zonal.validation.RowSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Names the few rows of a sample that outweigh all the others. */
public record SteeringRows(RowSet sample, CodedTable table) {

    /** Among fewer rows, three may well hold half of a variance. */
    private static final int FEWEST_ROWS = 50;

    /** Weights are very uneven if they leave the rows worth less than this share of their number. */
    private static final double UNEVEN = 0.1;

    /** Returns the warning that a predictor left out some rows for their target, if it did. */
    public static Optional<Notice> ofWild(RowSet wild, Places places) {
        return Optional.of(wild.count())
                .filter(count -> count > 0)
                .map(count -> new Notice("the model and its scores leave out " + count + (count == 1 ? " row" : " rows")
                        + " whose target is a lone far value or a code, such as "
                        + Cells.textOf(wild.labels()[0]) + places.inBrackets(wild.tags())));
    }

    /** Takes the directions, as loadings of the inputs. */
    public List<Notice> notices(Matrix directions) {
        List<Notice> notices = new ArrayList<>();
        unevenWeights().ifPresent(notices::add);
        if (sample.count() >= FEWEST_ROWS && directions.rows() > 0) {
            for (int a = 0; a < directions.rows(); a++) {
                double[] loadings = directions.row(a);
                double[] index = new double[sample.count()];
                IntStream.range(0, loadings.length)
                        .forEach(j -> Vectors.addScaled(index, loadings[j], sample.column(j)));
                String name = "index " + (a + 1);
                spread(index, row -> name + ", above all by '" + largestPart(loadings, row) + "'")
                        .ifPresent(notices::add);
            }
            if (table.classes().isEmpty()) {
                spread(sample.labels(), row -> "the target").ifPresent(notices::add);
            }
        }
        return notices;
    }

    /** Warns if a thousandth of the rows, or three, hold most of a variance. The furthest row says whose that is. */
    private Optional<Notice> spread(double[] values, IntFunction<String> name) {
        double mean = Stats.meanOf(values);
        double[] squares = Arrays.stream(values)
                .map(value -> (value - mean) * (value - mean))
                .toArray();
        int few = Math.max(3, squares.length / 1000);
        int[] furthest = Arrays.copyOf(Ranks.order(Vectors.scaled(-1, squares)), few);
        double share = Arrays.stream(furthest).mapToDouble(i -> squares[i]).sum()
                / Arrays.stream(squares).sum();
        if (!(share > 0.5)) {
            return Optional.empty();
        }
        int[] named = Arrays.stream(furthest)
                .filter(i -> 10 * squares[i] > squares[furthest[0]])
                .toArray();
        return Optional.of(new Notice(String.format(
                Locale.ROOT,
                "a few rows may drive the answer: %d of %d hold %.0f%% of the variance of %s%s",
                few,
                squares.length,
                100 * share,
                name.apply(furthest[0]),
                table.places().inBrackets(sample.tags().select(named)))));
    }

    private String largestPart(double[] loadings, int row) {
        double[] parts = new double[loadings.length];
        Arrays.setAll(parts, j -> Math.abs(loadings[j] * (sample.column(j)[row] - Stats.meanOf(sample.column(j)))));
        return table.coding().origins().get(Doubles.indexOf(parts, Doubles.max(parts)));
    }

    /** Rows of weights w tell as much as {@code (sum w)^2 / sum w^2} rows of equal weight, as Kish found. */
    private Optional<Notice> unevenWeights() {
        double[] weights = sample.tags().get(RowTags.Kind.WEIGHT);
        double total = Arrays.stream(weights).sum();
        double worth = total * total / Vectors.dot(weights, weights);
        if (!(worth < UNEVEN * weights.length)) {
            return Optional.empty();
        }
        int heaviest = Doubles.indexOf(weights, Doubles.max(weights));
        return Optional.of(new Notice(String.format(
                Locale.ROOT,
                "a few rows steer the fit by their weights: %d rows are worth %.0f of equal weight, and one has %.1f%% of it all%s",
                weights.length,
                worth,
                100 * weights[heaviest] / total,
                table.places().inBrackets(sample.tags().select(heaviest)))));
    }
}
