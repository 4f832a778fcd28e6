package io.zonal.core.simd;

import io.zonal.api.core.AffineMap;
import io.zonal.api.core.Architecture;
import io.zonal.api.core.Core;
import io.zonal.api.core.Ensemble;
import io.zonal.api.core.Harmonics;
import io.zonal.api.core.LinearAlgebra;
import io.zonal.api.core.Moments;
import io.zonal.api.core.RawSample;
import io.zonal.api.core.Regressions;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.Kernels;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Samples;
import io.zonal.api.data.Storage;
import io.zonal.core.simd.algebra.Solvers;
import io.zonal.core.simd.ensemble.LaneEnsemble;
import io.zonal.core.simd.harmonic.HarmonicMoments;
import io.zonal.core.simd.kernel.Workspace;
import io.zonal.core.simd.lanes.Backend;
import io.zonal.core.simd.regression.RegressionSums;
import io.zonal.core.simd.samples.BlockSamples;
import io.zonal.core.simd.samples.DrawnRawRows;
import io.zonal.core.simd.samples.LocalStorage;
import io.zonal.core.simd.samples.PlainMoments;
import java.util.List;
import java.util.concurrent.Executor;

/** Assembles the parts of the core. */
final class SimdCore implements Core {
    private final Backend backend;
    private final Storage storage;
    private final Harmonics harmonics;
    private final Moments moments = new PlainMoments();
    private final LinearAlgebra algebra;

    SimdCore(Backend backend, Executor helpers, int threads) {
        this.backend = backend;
        this.storage = new LocalStorage(backend, helpers, threads);
        this.harmonics = new HarmonicMoments(backend, storage, threads);
        this.algebra = new Solvers(backend);
    }

    @Override
    public String backend() {
        return backend.description();
    }

    @Override
    public Storage storage() {
        return storage;
    }

    @Override
    public Samples samples(Blocks<RawBlock> rows, AffineMap map) {
        return BlockSamples.of(rows, map, storage, backend);
    }

    @Override
    public RawSample draw(
            Blocks<RawBlock> rows,
            long count,
            Blocks.Mapping<RawBlock, RawBlock> toInputs,
            AffineMap map,
            int limit,
            long seed) {
        return DrawnRawRows.of(rows, count, toInputs, map, limit, seed);
    }

    @Override
    public Ensemble ensemble(Architecture architecture, List<Ensemble.Start> starts) {
        return new LaneEnsemble(architecture, starts, backend, this);
    }

    @Override
    public Moments moments() {
        return moments;
    }

    @Override
    public Harmonics harmonics() {
        return harmonics;
    }

    @Override
    public Regressions regressions() {
        return new RegressionSums(backend);
    }

    @Override
    public LinearAlgebra algebra() {
        return algebra;
    }

    @Override
    public Kernels kernels() {
        return new Workspace(backend);
    }
}
