package io.zonal.model;

import io.zonal.api.Monotone;
import java.util.List;
import java.util.Map;

/**
 * What a fit knew about its model, beside what it takes to predict.
 *
 * @param monotone the columns that it is held to one way in, by name
 * @param agreements for each index, its correlation with the likest index of the fits without each fold, in the median
 * @param deviation the standard deviation of the target; for classes, that of being in the commonest
 * @param steepest the largest derivative of a row's prediction in its score
 */
public record ModelFacts(
        Map<String, Monotone> monotone,
        List<Double> agreements,
        double deviation,
        double steepest,
        Envelope envelope) {}
