package io.zonal.spark.submit;

import com.google.common.collect.Lists;
import io.zonal.api.BadInputException;
import io.zonal.cli.FormatFlags;
import io.zonal.cli.Platform;
import io.zonal.cli.RoleFlags;
import io.zonal.runner.Zonal;
import io.zonal.runner.sweep.Runs;
import io.zonal.simulation.sweep.Workers;
import io.zonal.spark.frames.FitColumns;
import io.zonal.spark.frames.FrameSource;
import io.zonal.spark.frames.Jobs;
import io.zonal.spark.frames.OnExecutor;
import io.zonal.spark.frames.Shipped;
import io.zonal.tables.TrainingData;
import io.zonal.tables.reading.ColumnSelection;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Tables that Spark reads, and runs that its executors carry out. */
public final class Cluster implements Platform {
    /** The runs of a sweep are saved after each job of so many for each core. */
    private static final int RUNS_PER_CORE = 8;

    private final SparkSession spark;
    private Optional<FrameSource> source = Optional.empty();

    public Cluster(SparkSession spark) {
        this.spark = spark;
    }

    @Override
    public TrainingData read(String file, Optional<Path> labels, FormatFlags format, RoleFlags roles) {
        format.requireUnused("Spark");
        if (labels.isPresent()) {
            throw new BadInputException("--labels does not apply to Spark");
        }
        Jobs jobs = new Jobs(spark);
        boolean isCsv = CsvFrames.isCsv(file);
        Dataset<Row> frame = jobs.run(
                () -> isCsv ? CsvFrames.read(spark, file) : spark.read().parquet(file));
        List<String> names = List.of(frame.columns());
        if (names.isEmpty()) {
            throw new BadInputException("there are no data rows");
        }
        ColumnSelection chosen = ColumnSelection.of(roles.forColumns(names), names);
        FitColumns columns = isCsv
                ? CsvFrames.columns(frame, chosen, jobs)
                : FitColumns.of(
                        FitColumns.withNamedEntries(
                                frame, List.of(frame.schema().fields()), chosen, jobs),
                        chosen);
        source = Optional.of(new FrameSource(frame, columns, jobs));
        return source.get().read();
    }

    @Override
    public String backend(Zonal zonal) {
        return source.map(rows -> rows.backends() + " on the executors, " + zonal.backend() + " on the driver")
                .orElseGet(zonal::backend);
    }

    @Override
    public Workers workers(Zonal zonal, int threads) {
        JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
        Jobs jobs = new Jobs(spark);
        return (runs, listener) -> Lists.partition(runs, RUNS_PER_CORE * context.defaultParallelism())
                .forEach(some -> jobs.run(() -> context.parallelize(
                                        some.stream().map(Shipped::new).toList(), some.size())
                                .map(run -> new Shipped<>(Runs.carryOut(run.value(), OnExecutor.zonal())))
                                .collect())
                        .forEach(result -> listener.accept(result.value())));
    }
}
