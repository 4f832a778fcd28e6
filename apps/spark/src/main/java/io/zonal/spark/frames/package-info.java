/** Lets the library read and score a DataFrame. It is no API, as it builds on the library's own packages. */
package io.zonal.spark.frames;
