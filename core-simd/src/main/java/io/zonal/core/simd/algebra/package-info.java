/** Dense decompositions, from ojAlgo, and Lanczos iteration. */
package io.zonal.core.simd.algebra;
