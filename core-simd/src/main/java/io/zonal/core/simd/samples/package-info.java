/** Passes over blocks, and the samples and views built on them. */
package io.zonal.core.simd.samples;
