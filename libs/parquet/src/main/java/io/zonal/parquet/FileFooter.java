package io.zonal.parquet;

import io.zonal.api.BadInputException;
import io.zonal.formats.files.Limits;
import io.zonal.formats.files.Parquet;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/**
 * What the end of a file says about it.
 *
 * @param columns those of the top level, with any index of pandas first
 */
record FileFooter(List<StoredColumn> columns, List<RowGroup> groups, String writer, WriterNotes notes) {
    /** The footer's length and the magic bytes. */
    private static final int TAIL = 8;

    /** A row of nulls or constants takes next to no room. */
    private static final long ROWS_OF_ANY_FILE = 1 << 25;

    static FileFooter read(FileChannel file) throws IOException {
        long size = file.size();
        ByteBuffer tail = ByteBuffer.allocate(TAIL).order(ByteOrder.LITTLE_ENDIAN);
        file.read(tail, Math.max(0, size - TAIL));
        int length = tail.getInt(0);
        if (!new String(tail.array(), 4, 4, StandardCharsets.ISO_8859_1).equals(Parquet.MAGIC)
                || length <= 0
                || length > size - TAIL) {
            throw Damage.of("it has no footer, or an encrypted one");
        }
        return Damage.caught(
                "its footer",
                () -> of(
                        Util.readFileMetaData(
                                new BufferedInputStream(Channels.newInputStream(file.position(size - TAIL - length))),
                                length),
                        size));
    }

    private static FileFooter of(FileMetaData stored, long size) {
        if (stored.isSetEncryption_algorithm()) {
            throw new BadInputException("this Parquet file is encrypted");
        }
        long rows =
                stored.getRow_groups().stream().mapToLong(RowGroup::getNum_rows).reduce(0, Math::addExact);
        if (rows != stored.getNum_rows()
                || stored.getRow_groups().stream().anyMatch(group -> group.getNum_rows() < 0)) {
            throw Damage.of("its counts of rows do not agree");
        }
        long most = Math.max(ROWS_OF_ANY_FILE, Limits.EXPANSION * size);
        if (rows > most) {
            throw Limits.exceeded("for its size, this Parquet file", most, "rows");
        }
        WriterNotes notes = new WriterNotes(Objects.requireNonNullElse(stored.getKey_value_metadata(), List.of()));
        return new FileFooter(
                columns(stored.getSchema(), notes).stream()
                        .sorted(Comparator.comparing(column -> !notes.isIndex(column.name())))
                        .toList(),
                stored.getRow_groups(),
                Objects.requireNonNullElse(stored.getCreated_by(), ""),
                notes);
    }

    /** The schema lists a tree from its root, depth first. Each leaf has one chunk in every row group. */
    private static List<StoredColumn> columns(List<SchemaElement> schema, WriterNotes notes) {
        List<StoredColumn> columns = new ArrayList<>();
        int leaves = 0;
        long below = 0;
        for (SchemaElement element : schema.subList(1, schema.size())) {
            if (below == 0) {
                columns.add(new StoredColumn(element, leaves, notes.of(element.getName())));
            } else {
                below--;
            }
            below += element.getNum_children();
            leaves += element.getNum_children() == 0 ? 1 : 0;
        }
        if (below != 0 || columns.size() != schema.get(0).getNum_children() || columns.isEmpty()) {
            throw Damage.of("its list of columns is not whole");
        }
        if (columns.size() > Limits.COLUMNS) {
            throw Limits.exceeded("it", Limits.COLUMNS, "columns");
        }
        return columns;
    }
}
