package io.zonal.model.explain;
/**
 * A column that pushes a row's prediction.
 *
 * @param value the row's cell, which is empty for a gap
 * @param part as in its {@link Explanation}
 */
public record Reason(String column, String value, double part) {}
