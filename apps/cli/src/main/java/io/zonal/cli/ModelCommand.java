package io.zonal.cli;

import io.zonal.formats.TableFile;
import io.zonal.formats.files.WholeFiles;
import io.zonal.runner.Model;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A command that applies a saved model to a table. It needs no plugin. */
@Command(sortOptions = false, sortSynopsis = false, abbreviateSynopsis = true)
abstract class ModelCommand extends CommonCommand {

    @Parameters(index = "0", paramLabel = "MODEL", description = "A file from 'zonal fit --model'.")
    private Path modelFile;

    @Parameters(
            index = "1",
            paramLabel = "FILE",
            description = "A table with the columns that the model uses, in any order.")
    private Path file;

    @Mixin
    private FormatFlags format = new FormatFlags();

    /** Returns the model of each target. */
    final List<Model> models() {
        return WholeFiles.naming(modelFile, Model::loadAll);
    }

    final TableFile table() {
        return format.open(file);
    }

    final List<Path> inputs() {
        return List.of(modelFile, file);
    }
}
