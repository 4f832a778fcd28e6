package io.zonal.formats;

import com.google.common.primitives.Bytes;
import io.zonal.api.Matrix;
import io.zonal.api.Notice;
import io.zonal.api.data.Reducer;
import io.zonal.tables.TrainingData;
import io.zonal.tables.reading.TypedColumn;
import io.zonal.tables.reading.TypedTable;
import io.zonal.testkit.TestCore;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** Files as other programs write them, and the rows that come out. */
final class Fixtures {
    private Fixtures() {}

    static List<String> predictors(TrainingData data) {
        return TypedTable.of(data).first().predictors().stream()
                .map(TypedColumn::name)
                .toList();
    }

    static List<String> warnings(TrainingData data) {
        return TypedTable.of(data).first().notices().stream().map(Notice::text).toList();
    }

    /** Returns the rows of a table that fills one block at most, with the label last. */
    static double[][] rows(TrainingData data) {
        List<double[]> rows = new ArrayList<>();
        TypedTable.of(data)
                .first()
                .stored()
                .blocks()
                .apply(TestCore.get().storage())
                .accumulate(Reducer.summing(
                        0,
                        (sums, block, kernels) -> rows.addAll(List.of(Matrix.of(
                                        block.rows(),
                                        block.dimension() + 1,
                                        (i, j) -> (j < block.dimension() ? block.column(j) : block.labels())[i])
                                .toArray()))));
        return rows.toArray(double[][]::new);
    }

    static byte[] npy(String type, boolean columnMajor, String shape, ByteBuffer data) {
        String header = "{'descr': '%s', 'fortran_order': %s, 'shape': %s, }\n"
                .formatted(type, columnMajor ? "True" : "False", shape);
        return ByteBuffer.allocate(10 + header.length() + data.position())
                .put(("\u0093NUMPY\1\0" + (char) header.length() + "\0" + header).getBytes(StandardCharsets.ISO_8859_1))
                .put(data.duplicate().flip())
                .array();
    }

    static byte[] gzip(byte[] content, int copies) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(content);
        }
        return Bytes.concat(Collections.nCopies(copies, packed.toByteArray()).toArray(byte[][]::new));
    }

    static byte[] resource(String name) throws IOException {
        return Files.readAllBytes(Path.of("src/test/resources", name));
    }
}
