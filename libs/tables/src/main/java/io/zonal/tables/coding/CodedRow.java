package io.zonal.tables.coding;

import java.util.List;

/**
 * A new row, as a model reads it.
 *
 * @param outside the columns whose number lies beyond those of the fit, or whose level the fit never saw
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record CodedRow(double[] inputs, List<String> outside) {}
