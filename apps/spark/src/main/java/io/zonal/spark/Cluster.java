package io.zonal.spark;

import com.google.common.collect.Lists;
import io.zonal.api.BadInputException;
import io.zonal.api.data.Table;
import io.zonal.cli.Platform;
import io.zonal.cli.files.Format;
import io.zonal.cli.files.Roles;
import io.zonal.runner.Zonal;
import io.zonal.runner.sweep.Workers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Tables that Spark reads, and runs that its executors carry out. */
record Cluster(SparkSession spark) implements Platform {
    /** The runs of a sweep are saved after each job of so many for each core. */
    private static final int RUNS_PER_CORE = 8;

    @Override
    public Table read(String file, Optional<Path> labels, Format format, Roles roles) {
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
            Roles.Cast cast = roles.cast(names);
            return new FrameTable(
                    frame,
                    cast.predictors().stream().map(names::get).toList(),
                    names.get(cast.target()),
                    cast.categorical().stream().map(names::get).collect(Collectors.toSet()));
        });
    }

    @Override
    public String backend(Zonal zonal, Table table) {
        return table instanceof FrameTable frame
                ? frame.backends() + " on the executors, " + zonal.backend() + " on the driver"
                : zonal.backend();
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
