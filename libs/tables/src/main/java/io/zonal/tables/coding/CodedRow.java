package io.zonal.tables.coding;

import java.util.List;

/**
 * A new row, as a model reads it.
 *
 * @param values for each column of the coding that was read, a number or the position of a level, or NaN for a gap
 * @param offset what its exposure and offset add to the outputs of the link
 * @param outside the columns whose number lies beyond those of the fit, or whose level the fit never saw
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record CodedRow(double[] values, double offset, List<String> outside) {}
