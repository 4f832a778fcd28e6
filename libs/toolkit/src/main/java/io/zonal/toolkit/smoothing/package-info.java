/** Smooth links along some directions, and the refinement of those directions. */
package io.zonal.toolkit.smoothing;
