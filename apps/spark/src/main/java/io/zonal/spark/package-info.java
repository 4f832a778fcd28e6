/** The stages for Spark ML. They know the library's public API, and the package {@code frames}. */
package io.zonal.spark;
