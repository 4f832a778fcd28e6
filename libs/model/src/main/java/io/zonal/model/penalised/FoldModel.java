package io.zonal.model.penalised;

import io.zonal.model.PenalisedModel;
import java.util.List;

/**
 * A predictor that was fitted without some rows.
 *
 * @param held the ascending positions of those among {@link Outcome#rows()}
 * @param trainingRows how many it was fitted to
 */
public record FoldModel(PenalisedModel model, List<Integer> held, int trainingRows) {}
