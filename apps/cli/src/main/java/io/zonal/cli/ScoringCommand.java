package io.zonal.cli;

import io.zonal.formats.TableFile;
import io.zonal.runner.Model;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A command that applies a saved model to a table. */
@Command(sortOptions = false, sortSynopsis = false, abbreviateSynopsis = true)
abstract class ScoringCommand extends ModelCommand {
    @Parameters(
            index = "1",
            paramLabel = "FILE",
            description = "A table with the columns that the model uses, in any order.")
    private Path file;

    @Mixin
    private FormatFlags format = new FormatFlags();

    /** Names the positive class of each model, if one is given. */
    final List<Model> models(@Nullable String positive) {
        return models().stream()
                .map(model -> positive == null ? model : model.withPositive(positive))
                .toList();
    }

    final TableFile table() {
        return format.open(file);
    }

    @Override
    final List<Path> inputs() {
        return Stream.concat(super.inputs().stream(), Stream.of(file)).toList();
    }
}
