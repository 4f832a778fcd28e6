package io.zonal.model.penalised;

import com.google.common.base.Suppliers;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import io.zonal.model.heldout.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The splits of the rows on which members are fitted and judged. They are those of the estimators. */
final class Folds {

    /**
     * One split.
     *
     * @param number which fifth of the rows is held out
     * @param heldRows their positions among the clean rows
     */
    record Fold(int number, RowSet training, Supplier<TermValues> values, RowSet held, List<Integer> heldRows) {}

    final List<Fold> all = new ArrayList<>();

    /** Makes so many splits, whose parts have at most so many rows; or none, if one fold holds all that differs in its label. */
    Folds(CleanRows rows, Optional<Terms> terms, int wanted, int mostRows, long seed) {
        for (int k = 0; k < Splitter.FOLDS && all.size() < wanted; k++) {
            double from = k / (double) Splitter.FOLDS;
            double to = (k + 1.0) / Splitter.FOLDS;
            RowSet training = rows.tame().where(rows.fold(seed, to, from + 1), mostRows);
            int[] held = IntStream.range(0, rows.raw().count())
                    .filter(rows.fold(seed, from, to))
                    .limit(mostRows)
                    .toArray();
            if (training.count() < 2 || Doubles.min(training.y) == Doubles.max(training.y)) {
                // The other folds would judge only rows with the same label, and flatter any model.
                all.clear();
                return;
            }
            if (held.length > 0) {
                all.add(new Fold(
                        k,
                        training,
                        Suppliers.memoize(() -> new TermValues(terms.orElseThrow(), training)),
                        rows.raw().select(held),
                        Ints.asList(held)));
            }
        }
    }
}
