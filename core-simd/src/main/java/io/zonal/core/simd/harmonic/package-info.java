/** Harmonic moments by three routes. docs/design.md derives the formulas. */
package io.zonal.core.simd.harmonic;
