/** The sums behind smoothers: regressions on bumps, and weighted neighbourhoods. */
package io.zonal.core.simd.regression;
