/** Harmonic moments by three routes. docs/mathematics.md derives the formulas. */
package io.zonal.core.simd.harmonic;
