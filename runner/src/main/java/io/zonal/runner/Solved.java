package io.zonal.runner;

import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Problem;
import java.time.Duration;

/** What the estimator found for one target, with the problem at that rank, on all rows or the start of a stream. */
record Solved(Prepared rows, Problem problem, Estimate estimate, Duration time) {}
