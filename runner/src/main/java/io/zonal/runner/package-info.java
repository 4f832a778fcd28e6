/** The facade: start at {@link io.zonal.runner.Zonal}. */
package io.zonal.runner;
