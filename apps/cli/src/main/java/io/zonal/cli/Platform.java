package io.zonal.cli;

import io.zonal.api.data.Table;
import io.zonal.cli.files.Format;
import io.zonal.cli.files.Roles;
import io.zonal.cli.files.Source;
import io.zonal.cli.files.TrainingRows;
import io.zonal.runner.Zonal;
import io.zonal.runner.sweep.LocalWorkers;
import io.zonal.runner.sweep.Workers;
import java.nio.file.Path;
import java.util.Optional;

/** Where the rows of a fit lie and the runs of a sweep happen: by default, in this JVM. */
public interface Platform {
    /** This JVM. */
    Platform LOCAL = new Platform() {};

    /** Reads the table that {@code fit} was given. */
    default Table read(String file, Optional<Path> labels, Format format, Roles roles) {
        return TrainingRows.read(new Source(Path.of(file), labels, format), roles);
    }

    /** Describes the kernels that work on a table. */
    default String backend(Zonal zonal, Table table) {
        return zonal.backend();
    }

    /** Returns what carries out a sweep. */
    default Workers workers(Zonal zonal, int threads) {
        return new LocalWorkers(zonal, threads);
    }
}
