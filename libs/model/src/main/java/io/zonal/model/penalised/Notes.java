package io.zonal.model.penalised;

import io.zonal.model.PenalisedModel;
import io.zonal.model.Sums;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Puts the choice of a predictor into words. */
final class Notes {
    private Notes() {}

    static List<String> notes(Blend chosen, PenalisedModel model, Optional<Sums> ownIndices) {
        List<String> notes = new ArrayList<>();
        ownIndices.ifPresent(indices -> {
            notes.add("from those starts, the " + chosen.main().name
                    + " model predicted the held-out rows best, so the directions are its own");
            if (indices.count() > model.indices().count()) {
                notes.add("the last direction does not move the predictions, but says more about the target's spread");
            }
        });
        if (chosen.remainder().isPresent()) {
            notes.add(Math.round(100 * chosen.share())
                    + "% of each prediction comes from an additive model, beside the link");
        }
        if (chosen.reach() == Reach.BEYOND) {
            notes.add("held-out rows favoured going on past the training range, by up to half its width");
        }
        return notes;
    }

    static List<String> warnings(Request request, Optional<Terms> terms, int rank) {
        List<String> warnings = new ArrayList<>();
        int most =
                request.classes() > 2 ? request.classes() - 1 : request.found().columns();
        if (request.latitude()
                        .filter(latitude -> latitude.isOpen() && rank >= latitude.highestRank())
                        .isPresent()
                && rank < most) {
            warnings.add("rank " + rank + " was the highest that could be tried, so there may be more directions");
        }
        if (request.curves() == Request.Curves.ON
                && terms.filter(some -> !some.curved.isEmpty()).isEmpty()) {
            warnings.add(
                    terms.isPresent()
                            ? "there are no curves: they need a column with three or more values, and two rows for each such column"
                            : "there are no curves: they need rows that can be held out, and at most "
                                    + PredictorSearch.MOST_TERMS + " inputs");
        }
        return warnings;
    }
}
