/** Sorting, ranks and permutations. */
package io.zonal.toolkit.order;
