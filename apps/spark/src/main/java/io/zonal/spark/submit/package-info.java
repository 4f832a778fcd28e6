/** The entry for {@code spark-submit}, which alone uses the command line. */
package io.zonal.spark.submit;
