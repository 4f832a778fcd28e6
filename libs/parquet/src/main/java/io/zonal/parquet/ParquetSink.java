package io.zonal.parquet;

import com.google.common.hash.Hashing;
import com.google.common.io.CountingOutputStream;
import com.google.common.primitives.Ints;
import io.zonal.formats.files.Parquet;
import io.zonal.formats.files.RowSink;
import io.zonal.tables.source.Field;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.plain.PlainValuesWriter;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridValuesWriter;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.apache.parquet.io.api.Binary;

/** Writes doubles and strings that may be null. Each column of a row group is one plain page, with snappy and a checksum. */
final class ParquetSink implements RowSink {
    private static final int GROUP_BYTES = 8 << 20;
    private static final byte[] MAGIC = Parquet.MAGIC.getBytes(StandardCharsets.US_ASCII);

    private final CountingOutputStream out;
    private final List<Column> columns;
    private final List<RowGroup> groups = new ArrayList<>();
    private int rows;
    private long bytes;

    private static final class Column {
        private static final int FIRST_BUFFER = 1 << 10;

        final String name;
        final Type type;
        final ValuesWriter levels = new RunLengthBitPackingHybridValuesWriter(
                1, FIRST_BUFFER, GROUP_BYTES, HeapByteBufferAllocator.getInstance());
        final ValuesWriter values =
                new PlainValuesWriter(FIRST_BUFFER, GROUP_BYTES, HeapByteBufferAllocator.getInstance());

        Column(Field field) {
            this.name = field.name();
            this.type = field.type() == Field.Type.NUMBER ? Type.DOUBLE : Type.BYTE_ARRAY;
        }

        void add(String cell) {
            levels.writeInteger(cell.isEmpty() ? 0 : 1);
            if (!cell.isEmpty() && type == Type.DOUBLE) {
                values.writeDouble(Double.parseDouble(cell));
            } else if (!cell.isEmpty()) {
                values.writeBytes(Binary.fromString(cell));
            }
        }

        SchemaElement element() {
            SchemaElement element =
                    new SchemaElement(name).setType(type).setRepetition_type(FieldRepetitionType.OPTIONAL);
            return type == Type.DOUBLE
                    ? element
                    : element.setConverted_type(ConvertedType.UTF8)
                            .setLogicalType(LogicalType.STRING(new StringType()));
        }
    }

    ParquetSink(OutputStream out, List<Field> fields) {
        this.out = new CountingOutputStream(out);
        this.columns = fields.stream().map(Column::new).toList();
        try {
            this.out.write(MAGIC);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void add(List<String> cells) {
        for (int j = 0; j < cells.size(); j++) {
            columns.get(j).add(cells.get(j));
            bytes += 1 + cells.get(j).length();
        }
        rows++;
        if (bytes >= GROUP_BYTES) {
            writeGroup();
        }
    }

    private void writeGroup() {
        List<ColumnChunk> chunks = new ArrayList<>();
        for (Column column : columns) {
            try {
                chunks.add(new ColumnChunk(0).setMeta_data(writePage(column)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        groups.add(new RowGroup(
                chunks,
                chunks.stream()
                        .mapToLong(chunk -> chunk.getMeta_data().getTotal_uncompressed_size())
                        .sum(),
                rows));
        rows = 0;
        bytes = 0;
    }

    private ColumnMetaData writePage(Column column) throws IOException {
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        for (ValuesWriter part : List.of(column.levels, column.values)) {
            part.getBytes().writeAllTo(plain);
            part.reset();
        }
        byte[] packed = Codecs.snappy(plain.toByteArray());
        long start = out.getCount();
        Util.writePageHeader(
                new PageHeader(PageType.DATA_PAGE, plain.size(), packed.length)
                        .setCrc(Hashing.crc32().hashBytes(packed).asInt())
                        .setData_page_header(new DataPageHeader(rows, Encoding.PLAIN, Encoding.RLE, Encoding.RLE)),
                out);
        long header = out.getCount() - start;
        out.write(packed);
        return new ColumnMetaData(
                column.type,
                List.of(Encoding.PLAIN, Encoding.RLE),
                List.of(column.name),
                CompressionCodec.SNAPPY,
                rows,
                header + plain.size(),
                header + packed.length,
                start);
    }

    @Override
    public void finish() {
        if (rows > 0) {
            writeGroup();
        }
        List<SchemaElement> schema = Stream.concat(
                        Stream.of(new SchemaElement("schema").setNum_children(columns.size())),
                        columns.stream().map(Column::element))
                .toList();
        try {
            long start = out.getCount();
            Util.writeFileMetaData(
                    new FileMetaData(
                                    1,
                                    schema,
                                    groups.stream()
                                            .mapToLong(RowGroup::getNum_rows)
                                            .sum(),
                                    groups)
                            .setCreated_by("zonal"),
                    out);
            out.write(Ints.toByteArray(Integer.reverseBytes(Math.toIntExact(out.getCount() - start))));
            out.write(MAGIC);
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
