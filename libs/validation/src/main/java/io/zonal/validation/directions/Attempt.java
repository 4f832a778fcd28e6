package io.zonal.validation.directions;

import io.zonal.api.Subspace;

/** What an entry gave on one fold. Entries that share a forecast share the very same score. */
record Attempt(Subspace directions, Score score, Refit refit) {}
