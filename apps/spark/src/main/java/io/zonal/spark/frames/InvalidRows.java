package io.zonal.spark.frames;

/** The values of {@code handleInvalid}: what becomes of a row that cannot be scored. */
public enum InvalidRows {
    /** Its outputs are null. A vector of the wrong size is still an error. */
    KEEP,
    SKIP,
    ERROR
}
