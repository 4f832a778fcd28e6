package io.zonal.python;

import io.zonal.formats.files.StagedFile;
import io.zonal.formats.files.WholeFiles;
import io.zonal.runner.Export;
import io.zonal.runner.Model;
import java.nio.file.Path;

/** The text of a model's file, which may hold several targets. */
public final class ModelFiles {
    private ModelFiles() {}

    /** Returns the text of a file that holds whole models. */
    public static String read(String path) {
        return Model.toJson(WholeFiles.naming(Path.of(path), Model::loadAll));
    }

    /** Replaces a file as the command line does. */
    public static void write(String path, String text) {
        new StagedFile(Path.of(path)).replaceWith(out -> out.write(text));
    }

    /** Does the same with a workbook. */
    public static void writeWorkbook(String path, Export export, int rows) {
        try (StagedFile file = new StagedFile(Path.of(path))) {
            file.write(out -> export.writeWorkbook(out, rows));
            file.commit();
        }
    }
}
