package io.zonal.cli;

import io.zonal.formats.files.WholeFiles;
import io.zonal.runner.Model;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** A command that reads a saved model. It needs no plugin. */
@Command(sortOptions = false, sortSynopsis = false, abbreviateSynopsis = true)
abstract class ModelCommand extends CommonCommand {
    @Parameters(index = "0", paramLabel = "MODEL", description = "A file from 'zonal fit --model'.")
    private Path modelFile;

    /** Returns the model of each target. */
    final List<Model> models() {
        return WholeFiles.naming(modelFile, Model::loadAll);
    }

    List<Path> inputs() {
        return List.of(modelFile);
    }
}
