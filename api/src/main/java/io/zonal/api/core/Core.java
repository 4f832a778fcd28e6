package io.zonal.api.core;

import io.zonal.api.data.Blocks;
import io.zonal.api.data.Kernels;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Samples;
import io.zonal.api.data.Storage;

/** The numerical core. It is safe for concurrent use. */
public interface Core {
    /** Describes the kernels in use, starting with {@code vector} or {@code scalar}. */
    String backend();

    /** Returns the maker of local blocks. */
    Storage storage();

    /** Returns new loops for one thread, which another kind of storage hands to the block functions that it runs. */
    Kernels kernels();

    /** Maps raw rows and splits them into direction and radius. The result is a lazy view. */
    Samples samples(Blocks<RawBlock> rows, AffineMap map);

    /** Draws the raw rows that {@code samples(rows, map).subsample(limit, seed)} would hold, in the same order. */
    RawSample draw(Blocks<RawBlock> rows, AffineMap map, int limit, long seed);

    /** Returns the plain statistics. */
    Moments moments();

    /** Returns the harmonic tensors. */
    Harmonics harmonics();

    /** Returns the sums for smoothers. */
    Regressions regressions();

    /** Returns the dense and iterative solvers. */
    LinearAlgebra algebra();
}
