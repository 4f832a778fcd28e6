/** What is computed on one block, or one pair of blocks. */
package io.zonal.core.simd.kernel;
