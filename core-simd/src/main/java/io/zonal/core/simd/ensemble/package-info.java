/** Gradient descent on many small networks at once, one in each lane of a vector. */
package io.zonal.core.simd.ensemble;
