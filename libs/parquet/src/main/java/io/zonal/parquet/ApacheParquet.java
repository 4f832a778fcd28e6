package io.zonal.parquet;

import io.zonal.formats.files.Parquet;
import io.zonal.formats.files.RowSink;
import io.zonal.tables.source.Field;
import io.zonal.tables.source.Sheet;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;

/** Parquet by Apache's decoders and encoders. Its file reader needs Hadoop, and holds a whole row group; here a page is enough. */
public final class ApacheParquet implements Parquet {
    @Override
    public Sheet open(Path path) throws IOException {
        return new ParquetSheet(Part.allIn(path));
    }

    @Override
    public RowSink create(OutputStream out, List<Field> columns) {
        return new ParquetSink(out, columns);
    }
}
