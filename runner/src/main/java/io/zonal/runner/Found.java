package io.zonal.runner;

import io.zonal.training.Choice;
import java.util.Optional;

/** What a fit found for all its targets: the directions that were proposed, and the model, if one was fitted. */
record Found(Proposal proposal, Optional<Modelled> model) {
    /** The model that was chosen, and the rows that it was chosen on. */
    record Modelled(ModelStep step, Choice choice) {}
}
