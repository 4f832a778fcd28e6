package io.zonal.runner;

import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.AffineMap;
import io.zonal.api.core.Core;
import io.zonal.api.core.Route;
import io.zonal.api.core.SymmetricOperator;
import io.zonal.api.core.TensorOperator;
import io.zonal.api.core.Unfolding;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Samples;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * Runs the usual kernels on one block of made-up rows, until the JVM has compiled them. Before that, vector code is
 * far slower than scalar code.
 */
final class KernelWarmUp implements Runnable {
    /** Odd, so that the compiler sees the ends of the loops too. */
    private static final int DIMENSION = 21;

    private static final int ROUNDS = 20;

    private final Core core;
    /** An interrupt could outlive the task, and hit the next one on the caller's executor. */
    private volatile boolean stopped;

    private volatile boolean skipsHarmonics;

    KernelWarmUp(Core core) {
        this.core = core;
    }

    void stop() {
        stopped = true;
    }

    /** Leaves out the kernels of the harmonic estimators, unless they have been reached. */
    void skipHarmonics() {
        skipsHarmonics = true;
    }

    @Override
    public void run() {
        RandomGenerator random = Seeds.generator(0, "warm-up");
        double[][] columns = new double[DIMENSION][];
        Arrays.setAll(columns, j -> Vectors.gaussian(RawBlock.MAX_ROWS, random));
        Blocks<RawBlock> raw = core.storage().of(List.of(new RawBlock(columns, columns[0])));
        for (int round = 0; round < ROUNDS && !stopped; round++) {
            core.moments().ofPredictors(raw, DIMENSION);
        }
        // The first decomposition loads several hundred classes.
        core.algebra().eigen(Matrix.identity(2));
        if (!stopped && !skipsHarmonics) {
            runHarmonics(core.samples(raw, AffineMap.identity(DIMENSION)), random);
        }
    }

    private void runHarmonics(Samples samples, RandomGenerator random) {
        TensorOperator operator =
                core.harmonics().unfold(samples, Unfolding.balanced(4).via(Route.MATRIX_FREE));
        double[] tensor = Vectors.gaussian(operator.size(), random);
        Matrix direction = Subspace.random(1, DIMENSION, random).basis();
        for (int round = 0; round < ROUNDS && !stopped; round++) {
            operator.apply(tensor);
            core.harmonics().scores(samples, 4, direction);
        }
        core.algebra().extremes(SymmetricOperator.of(Matrix.identity(DIMENSION)), 1, 0, 1, direction.row(0));
    }
}
