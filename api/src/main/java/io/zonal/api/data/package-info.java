/** Rows, from a raw table to the {@link io.zonal.api.data.Samples} that estimators read. */
package io.zonal.api.data;
