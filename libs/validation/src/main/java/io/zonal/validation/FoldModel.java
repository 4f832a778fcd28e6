package io.zonal.validation;

import io.zonal.model.IndexModel;

/**
 * A model that was fitted without one fold.
 *
 * @param trainingRows how many rows it was fitted to
 */
public record FoldModel(IndexModel model, int fold, int trainingRows) {}
