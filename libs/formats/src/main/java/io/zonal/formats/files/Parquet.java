package io.zonal.formats.files;

import io.zonal.api.BadInputException;
import io.zonal.tables.source.Field;
import io.zonal.tables.source.Sheet;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;

/** Reads and writes Parquet. A jar of its own provides this, as not every application wants its weight. */
public interface Parquet {
    /** The first and the last bytes of a file. */
    String MAGIC = "PAR1";

    /** Opens a file, or a folder of parts. */
    Sheet open(Path path) throws IOException;

    /** Begins a file whose columns are numbers or text. */
    RowSink create(OutputStream out, List<Field> columns);

    /** Finds the provider. */
    static Parquet find() {
        return ServiceLoader.load(Parquet.class, Parquet.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> new BadInputException("Parquet needs the jar io.zonal:zonal-parquet"));
    }
}
