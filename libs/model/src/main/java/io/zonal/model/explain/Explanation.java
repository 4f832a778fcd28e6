package io.zonal.model.explain;

import java.util.List;

/**
 * A prediction, as a base and a part for each column. Those add up to the score.
 *
 * @param score the prediction on the scale of the family: itself, its logarithm, or the log odds of a class
 * @param base the score of a typical row, in which each column has its mean points
 * @param parts one for each column that the model needs, in their order
 */
public record Explanation(double score, double base, List<Double> parts) {}
