/** Harmonic moments by three routes. docs/engineering/design.md derives the formulas. */
package io.zonal.core.simd.harmonic;
