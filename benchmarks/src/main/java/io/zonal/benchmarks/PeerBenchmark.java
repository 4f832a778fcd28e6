package io.zonal.benchmarks;

import io.zonal.api.Matrix;
import io.zonal.api.core.AffineMap;
import io.zonal.api.core.Core;
import io.zonal.api.core.CoreProvider;
import io.zonal.api.core.Route;
import io.zonal.api.core.TensorOperator;
import io.zonal.api.core.Unfolding;
import io.zonal.api.data.Samples;
import io.zonal.api.data.Table;
import io.zonal.api.data.TableBuilder;
import io.zonal.runner.FitOptions;
import io.zonal.runner.Zonal;
import io.zonal.tables.Whitening;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.ServiceLoader;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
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
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Zonal's side of {@code benchmarks/run}. It reads {@code rows} and {@code vector} from a folder, as little-endian doubles,
 * and leaves its {@code answer} there.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 2, time = 2)
@Measurement(iterations = 5, time = 100, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
public class PeerBenchmark {
    /** {@code contraction}, {@code packed}, {@code pairs}, or the spec of an estimator. */
    @Param("contraction")
    public String work = "";

    @Param("")
    public String folder = "";

    @Param("64")
    public int dimension;

    @Param("1")
    public int threads;

    private final ExecutorService helpers = Executors.newCachedThreadPool();
    private Supplier<double[]> task = () -> new double[0];

    /** Loads the rows, and prepares the work. */
    @Setup
    public void prepare() throws IOException {
        DoubleBuffer rows = read("rows");
        TableBuilder builder = Table.builder(Table.numberedFeatures(dimension), "y");
        for (double[] x = new double[dimension]; rows.hasRemaining(); ) {
            builder.add(x, rows.get(x).get());
        }
        Table table = builder.build();
        Core core =
                ServiceLoader.load(CoreProvider.class).findFirst().orElseThrow().create(helpers, threads);
        Samples samples = core.samples(table.blocks(core.storage()), AffineMap.identity(dimension))
                .cached();
        task = switch (work) {
            case "contraction" ->
                contraction(
                        core.harmonics().unfold(samples, Unfolding.balanced(4).via(Route.MATRIX_FREE)));
            case "packed" -> () -> core.harmonics().energies(samples, 3);
            case "pairs" ->
                () -> core.harmonics()
                        .unfold(samples, Unfolding.diagonalFree(1, 4).via(Route.PAIRS))
                        .apply(Matrix.identity(dimension).row(0));
            default -> fit(table);
        };
    }

    private Supplier<double[]> contraction(TensorOperator operator) throws IOException {
        double[] vector = new double[operator.size()];
        read("vector").get(vector);
        return () -> operator.apply(vector);
    }

    private Supplier<double[]> fit(Table table) {
        Zonal zonal = Zonal.builder().threads(threads).executor(helpers).build();
        FitOptions usual = FitOptions.defaults().withEstimator(work).withModel(false);
        // NumPy's SGD, too, takes the rows and labels as they are.
        FitOptions options =
                work.equals("sgd") ? usual.withWhitening(Whitening.OFF).withTransformation("identity") : usual;
        return () -> zonal.fit(table, options).directions().row(0);
    }

    private DoubleBuffer read(String name) throws IOException {
        return ByteBuffer.wrap(Files.readAllBytes(Path.of(folder, name)))
                .order(ByteOrder.LITTLE_ENDIAN)
                .asDoubleBuffer();
    }

    /** Does the work once. */
    @Benchmark
    public double[] run() {
        return task.get();
    }

    /** Writes the answer. */
    @TearDown
    public void finish() throws IOException {
        Files.write(
                Path.of(folder, "answer"),
                Arrays.stream(task.get()).mapToObj(Double::toString).toList());
        helpers.shutdown();
    }
}
