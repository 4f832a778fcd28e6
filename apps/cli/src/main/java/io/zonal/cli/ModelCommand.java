package io.zonal.cli;

import io.zonal.api.BadInputException;
import io.zonal.cli.files.CsvText;
import io.zonal.cli.files.Format;
import io.zonal.cli.files.ScoredRows;
import io.zonal.cli.files.Source;
import io.zonal.cli.files.StagedFile;
import io.zonal.cli.files.TableFiles;
import io.zonal.runner.Model;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that apply a saved model to a table. They need no plugin. */
@Command(sortOptions = false, sortSynopsis = false, abbreviateSynopsis = true)
abstract class ModelCommand extends CommonCommand {
    @Parameters(index = "0", paramLabel = "MODEL", description = "A file from 'zonal fit --model'.")
    private Path modelFile;

    @Parameters(index = "1", paramLabel = "FILE", description = "A table with the model's predictors, in any order.")
    private Path file;

    @Option(names = "--out", paramLabel = "OUT.csv", description = "Write here, and not to standard output.")
    private @Nullable Path destination;

    @Mixin
    private Format format = new Format();

    abstract ScoredRows rows(Model model);

    @Override
    public final void run() {
        if (json) {
            throw new BadInputException("this command writes CSV, and has no JSON form");
        }
        ScoredRows rows = rows(TableFiles.naming(modelFile, Model::load));
        Consumer<Writer> score = out -> new Source(file, Optional.empty(), format)
                .read(sheet -> rows.write(sheet, out))
                .forEach(this::warn);
        if (destination == null) {
            score.accept(out());
        } else {
            StagedFile.apartFrom(destination, List.of(modelFile, file)).replaceWith(score::accept);
        }
    }

    private static List<String> numbers(double... values) {
        return Arrays.stream(values).mapToObj(Double::toString).toList();
    }

    @Command(name = "project", description = "Write each row's indices, by a saved model, as CSV.")
    static final class Project extends ModelCommand {
        @Override
        ScoredRows rows(Model model) {
            if (model.rank() == 0) {
                throw new BadInputException(
                        "the model found no signal, so it has no direction to project on; fit it with --rank 1");
            }
            return new ScoredRows(
                    model,
                    IntStream.rangeClosed(1, model.rank())
                            .mapToObj(k -> "index" + k)
                            .toList(),
                    x -> numbers(model.project(x)));
        }
    }

    @Command(name = "predict", description = "Write each row's prediction, by a saved model, as CSV.")
    static final class Predict extends ModelCommand {
        @Override
        ScoredRows rows(Model model) {
            List<String> header = Stream.concat(
                            Stream.of("prediction"), model.classes().stream().map(name -> "p(" + name + ")"))
                    .toList();
            return new ScoredRows(
                    model,
                    header,
                    x -> model.classes().isEmpty()
                            ? numbers(model.predict(x))
                            : Stream.concat(
                                            Stream.of(CsvText.inert(model.classify(x))),
                                            numbers(model.probabilities(x)).stream())
                                    .toList());
        }
    }
}
