/** Immutable values that every other package speaks in. */
package io.zonal.api;
