package io.zonal.cli;

import io.zonal.formats.TableFile;
import io.zonal.runner.Zonal;
import io.zonal.runner.sweep.LocalWorkers;
import io.zonal.simulation.sweep.Workers;
import io.zonal.tables.TrainingData;
import java.nio.file.Path;
import java.util.Optional;

/** Where the rows of a fit lie and the runs of a sweep happen: by default, in this JVM. */
public interface Platform {
    /** This JVM. */
    Platform LOCAL = new Platform() {};

    /** Reads the table that {@code fit} was given. */
    default TrainingData read(String file, Optional<Path> labels, FormatFlags format, RoleFlags roles) {
        TableFile table = format.open(Path.of(file));
        return labels.map(table::withLabels)
                .orElse(table)
                .apply(columns -> TrainingData.of(columns, roles.forColumns(columns.names())));
    }

    /** Describes the kernels that work on the table that it read. */
    default String backend(Zonal zonal) {
        return zonal.backend();
    }

    /** Returns what carries out a sweep. */
    default Workers workers(Zonal zonal, int threads) {
        return new LocalWorkers(zonal, threads);
    }
}
