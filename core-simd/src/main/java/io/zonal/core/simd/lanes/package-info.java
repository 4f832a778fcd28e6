/** The innermost loops, each written twice: on the Vector API, and as the scalar twin that specifies it. */
package io.zonal.core.simd.lanes;
