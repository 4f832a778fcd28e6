package io.zonal.training;

import io.zonal.api.spi.Trial;
import io.zonal.model.Scorecards;
import io.zonal.validation.TestedModel;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;

/**
 * The model that was chosen.
 *
 * @param byTarget they share their indices
 * @param isAlong whether its indices are the directions that were given
 * @param trials what was compared
 * @param note why it was chosen
 * @param refit gives its indices again, from the half of the rows that a seed picks
 */
public record Choice(
        List<TestedModel> byTarget,
        boolean isAlong,
        List<Trial> trials,
        Optional<String> note,
        LongFunction<Scorecards> refit) {
    /** Returns the indices. */
    public Scorecards indices() {
        return byTarget.get(0).model().indices();
    }
}
