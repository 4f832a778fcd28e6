package io.zonal.cli;

import io.zonal.api.BadInputException;
import io.zonal.cli.output.Hints;
import io.zonal.formats.files.StagedFile;
import io.zonal.runner.Export;
import io.zonal.runner.Model;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "export",
        description = "Write a saved model as SQL, as Python or as a workbook, which need nothing of Zonal.")
final class ExportCommand extends ModelCommand {
    enum Language {
        SQL,
        PYTHON,
        XLSX
    }

    @Option(names = "--to", required = true, paramLabel = "sql|python|xlsx", description = "The language.")
    private Language language;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Write here, and not to standard output. A workbook needs it.")
    private @Nullable Path destination;

    @Option(
            names = "--table",
            paramLabel = "NAME",
            description = "For sql, the table to select from, after any schema and a point. Default: data.")
    private @Nullable String table;

    @Option(
            names = "--keep",
            paramLabel = "COL,...",
            split = ",",
            description = "For sql, columns to select too, such as a key.")
    private List<String> kept = new ArrayList<>();

    @Option(
            names = "--rows",
            paramLabel = "N",
            description = "For xlsx, how many rows have formulas. Default: " + Export.USUAL_ROWS + ".")
    private @Nullable Integer rows;

    @Override
    public void run() {
        if (json) {
            throw new BadInputException("this command writes the language that --to names, and has no JSON form");
        }
        if (language != Language.SQL && (table != null || !kept.isEmpty())) {
            throw new BadInputException("--table and --keep are for --to sql");
        }
        if (language != Language.XLSX && rows != null) {
            throw new BadInputException("--rows is for --to xlsx");
        }
        Export export = Model.export(models());
        switch (language) {
            case SQL -> write(export.sql(Objects.requireNonNullElse(table, Export.USUAL_TABLE), kept));
            case PYTHON -> write(export.python());
            case XLSX -> writeWorkbook(export);
        }
        export.notices().forEach(notice -> warn(Hints.of(notice)));
    }

    private void write(String code) {
        if (destination == null) {
            out().print(code);
        } else {
            StagedFile.apartFrom(destination, inputs()).replaceWith(out -> out.write(code));
        }
    }

    private void writeWorkbook(Export export) {
        if (destination == null) {
            throw new BadInputException("a workbook needs a file; name it with --out");
        }
        try (StagedFile file = StagedFile.apartFrom(destination, inputs())) {
            file.write(out -> export.writeWorkbook(out, Objects.requireNonNullElse(rows, Export.USUAL_ROWS)));
            file.commit();
        }
    }
}
