package io.zonal.benchmarks;

import io.zonal.api.Vectors;
import io.zonal.api.data.Table;
import io.zonal.api.data.TableBuilder;
import io.zonal.runner.Fit;
import io.zonal.runner.FitOptions;
import io.zonal.runner.Zonal;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** A whole fit with default options, tests of the rank included, of 1,000,000 rows of 50 predictors in memory. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 3)
@Measurement(iterations = 2)
@Fork(1)
public class ClassicalBenchmark {
    @Param({"sir", "save", "phd"})
    public String estimator = "";

    private final Zonal zonal = Zonal.create();
    private final Table table = draw();

    private static Table draw() {
        RandomGenerator random = new SplittableRandom(0);
        TableBuilder rows = Table.builder(Table.numberedFeatures(50), "y");
        for (int i = 0; i < 1_000_000; i++) {
            double[] x = Vectors.gaussian(50, random);
            rows.add(x, x[0] + x[1] * x[1] + random.nextGaussian());
        }
        return rows.build();
    }

    /** Fits. */
    @Benchmark
    public Fit fit() {
        return zonal.fit(table, FitOptions.defaults().withEstimator(estimator).withModel(false));
    }
}
