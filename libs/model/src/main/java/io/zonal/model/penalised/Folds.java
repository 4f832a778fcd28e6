package io.zonal.model.penalised;

import com.google.common.base.Suppliers;
import com.google.common.primitives.Doubles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/** The splits of the rows on which members are fitted and judged. */
final class Folds {
    /** As many as the estimators have, whose folds these are. */
    static final int COUNT = 5;

    /**
     * One split.
     *
     * @param number which fifth of the rows is held out
     */
    record Fold(int number, RowSet training, Supplier<TermValues> values, RowSet held) {}

    final List<Fold> all = new ArrayList<>();

    /** Makes so many splits, whose parts have at most so many rows; or none, if one fold holds all that differs in its label. */
    Folds(CleanRows rows, Optional<Terms> terms, int wanted, int mostRows) {
        double[] points = rows.points();
        for (int k = 0; k < COUNT && all.size() < wanted; k++) {
            int number = k;
            IntPredicate isHeld = i -> points[i] >= number / (double) COUNT && points[i] < (number + 1.0) / COUNT;
            RowSet training = rows.tame().where(isHeld.negate(), mostRows);
            RowSet held = rows.raw().where(isHeld, mostRows);
            if (training.count() < 2 || Doubles.min(training.y) == Doubles.max(training.y)) {
                // The other folds would judge only rows with the same label, and flatter any model.
                all.clear();
                return;
            }
            if (held.count() > 0) {
                all.add(new Fold(
                        number,
                        training,
                        Suppliers.memoize(() -> new TermValues(terms.orElseThrow(), training)),
                        held));
            }
        }
    }
}
