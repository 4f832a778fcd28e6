package io.zonal.tables.coding;

import java.util.List;
import java.util.Map;

/**
 * A new row, as a model reads it.
 *
 * @param values for each column of the coding that was read, a number or the position of a level, or NaN for a gap
 * @param offset what its exposure and offset add to the outputs of the link
 * @param outside the columns whose number lies beyond those of the fit, or whose level the fit never saw
 * @param written by the name of its column, each cell that the values do not tell: a date, or a level that is not listed
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record CodedRow(double[] values, double offset, List<String> outside, Map<String, String> written) {}
