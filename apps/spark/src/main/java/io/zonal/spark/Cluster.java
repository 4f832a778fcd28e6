package io.zonal.spark;

import com.google.common.collect.Lists;
import io.zonal.api.BadInputException;
import io.zonal.cli.FormatFlags;
import io.zonal.cli.Platform;
import io.zonal.cli.RoleFlags;
import io.zonal.runner.Zonal;
import io.zonal.runner.sweep.Workers;
import io.zonal.tables.TrainingData;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Tables that Spark reads, and runs that its executors carry out. */
final class Cluster implements Platform {
    /** The runs of a sweep are saved after each job of so many for each core. */
    private static final int RUNS_PER_CORE = 8;

    private final SparkSession spark;
    private Optional<FrameSource> source = Optional.empty();

    Cluster(SparkSession spark) {
        this.spark = spark;
    }

    @Override
    public TrainingData read(String file, Optional<Path> labels, FormatFlags format, RoleFlags roles) {
        format.requireUnused("Spark");
        if (labels.isPresent()) {
            throw new BadInputException("--labels does not apply to Spark");
        }
        return RemoteBlocks.unwrapping(() -> {
            Dataset<Row> frame = file.matches("(?i).*\\.csv(\\.\\w+)?/?")
                    ? spark.read()
                            .option("header", true)
                            .option("inferSchema", true)
                            .option("nullValue", "NA")
                            .option("escape", "\"")
                            .option("mode", "FAILFAST")
                            .csv(file)
                    : spark.read().parquet(file);
            List<String> names = List.of(frame.columns());
            source = Optional.of(
                    new FrameSource(frame, names, roles.forColumns(names).among(names)));
            return source.get().read();
        });
    }

    @Override
    public String backend(Zonal zonal) {
        return source.map(rows -> rows.backends() + " on the executors, " + zonal.backend() + " on the driver")
                .orElseGet(zonal::backend);
    }

    @Override
    public Workers workers(Zonal zonal, int threads) {
        JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
        return (runs, listener) -> Lists.partition(runs, RUNS_PER_CORE * context.defaultParallelism())
                .forEach(some -> context.parallelize(new ArrayList<>(some), some.size())
                        .map(run -> run.on(OnExecutor.zonal()))
                        .collect()
                        .forEach(listener));
    }
}
