package io.zonal.benchmarks;

import static java.util.Objects.requireNonNull;

import io.zonal.api.Vectors;
import io.zonal.api.core.AffineMap;
import io.zonal.api.core.Core;
import io.zonal.api.core.CoreProvider;
import io.zonal.api.core.Route;
import io.zonal.api.core.TensorOperator;
import io.zonal.api.core.Unfolding;
import io.zonal.api.data.Samples;
import io.zonal.api.data.Table;
import io.zonal.api.data.TableBuilder;
import java.util.ServiceLoader;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * One matrix-free product with the balanced degree-4 unfolding, on one thread, over {@code 2^23 / d} rows: the sum of
 * {@code T (z'Vz) z z'}, together with the corrections that make it traceless.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 40)
@Measurement(iterations = 9)
@Fork(1)
public class ContractionBenchmark {
    @Param({"32", "50", "64", "128", "256"})
    public int dimension;

    private @Nullable TensorOperator operator;
    private double[] vector = {};

    /** Draws the rows and builds the operator. */
    @Setup
    public void prepare() {
        Core core =
                ServiceLoader.load(CoreProvider.class).findFirst().orElseThrow().create(Runnable::run, 1);
        RandomGenerator random = new SplittableRandom(0);
        TableBuilder table = Table.builder(Table.numberedFeatures(dimension), "y");
        for (int i = 0; i < (1 << 23) / dimension; i++) {
            table.add(Vectors.gaussian(dimension, random), random.nextGaussian());
        }
        Samples samples = core.samples(table.build().blocks(core.storage()), AffineMap.identity(dimension));
        operator = core.harmonics().unfold(samples, Unfolding.balanced(4).via(Route.MATRIX_FREE));
        vector = Vectors.gaussian(operator.size(), random);
    }

    /** Applies the operator. */
    @Benchmark
    public double[] contract() {
        return requireNonNull(operator).apply(vector);
    }
}
