package io.zonal.api.core;

import io.zonal.api.data.Blocks;
import io.zonal.api.data.Kernels;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Samples;
import io.zonal.api.data.Storage;
import java.util.List;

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

    /**
     * Draws the raw rows that {@code samples(rows.map(toInputs), map).subsample(limit, seed)} would hold, in the same order.
     *
     * @param count the number of all rows
     */
    RawSample draw(
            Blocks<RawBlock> rows,
            long count,
            Blocks.Mapping<RawBlock, RawBlock> toInputs,
            AffineMap map,
            int limit,
            long seed);

    /** Returns the plain statistics. */
    Moments moments();

    /** Returns the harmonic tensors. */
    Harmonics harmonics();

    /** Returns the sums for smoothers. */
    Regressions regressions();

    /** Returns networks of one shape, ready to be trained. */
    Ensemble ensemble(Architecture architecture, List<Ensemble.Start> starts);

    /** Returns the dense and iterative solvers. */
    LinearAlgebra algebra();
}
