package io.zonal.model.penalised;

import io.zonal.model.Sums;
import io.zonal.model.Surface;

/** Indices and their link, in the units in which they were fitted. */
record Shape(Sums indices, Surface link) {}
