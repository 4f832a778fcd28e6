package io.zonal.parquet;

import com.google.common.hash.Hashing;
import com.google.common.io.ByteStreams;
import com.google.common.io.CountingInputStream;
import io.zonal.formats.files.Limits;
import io.zonal.tables.source.Cells;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** The pages of one column in one row group, read from the file one at a time. */
final class Pages implements PageReader {
    private final FileChannel file;
    private final ColumnMetaData chunk;
    private final long end;
    private long position;
    private long values;

    private record Stored(PageHeader header, ByteBuffer bytes) {}

    Pages(FileChannel file, ColumnMetaData chunk) throws IOException {
        this.file = file;
        this.chunk = chunk;
        long dictionary = chunk.getDictionary_page_offset();
        this.position =
                dictionary > 0 ? Math.min(dictionary, chunk.getData_page_offset()) : chunk.getData_page_offset();
        this.end = Math.min(file.size(), position + chunk.getTotal_compressed_size());
    }

    @Override
    public long getTotalValueCount() {
        return chunk.getNum_values();
    }

    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
        long start = position;
        Stored page = next();
        if (page.header.getType() != PageType.DICTIONARY_PAGE) {
            position = start;
            return null;
        }
        DictionaryPageHeader header = page.header.getDictionary_page_header();
        BytesInput bytes = unpacked(page.bytes, page.header.getUncompressed_page_size());
        require(header.getNum_values() <= bytes.size());
        return new DictionaryPage(bytes, header.getNum_values(), encoding(header.getEncoding()));
    }

    @Override
    public DataPage readPage() {
        Stored page = next();
        DataPage data = page.header.getType() == PageType.DATA_PAGE ? ofVersion1(page) : ofVersion2(page);
        values += data.getValueCount();
        require(data.getValueCount() >= 0
                && (position == end ? values == chunk.getNum_values() : values <= chunk.getNum_values()));
        // Apache's reader would take a value from an empty page.
        return data.getValueCount() == 0 ? readPage() : data;
    }

    private DataPage ofVersion1(Stored page) {
        DataPageHeader header = page.header.getData_page_header();
        int size = page.header.getUncompressed_page_size();
        return new DataPageV1(
                unpacked(page.bytes, size),
                header.getNum_values(),
                size,
                null,
                encoding(header.getRepetition_level_encoding()),
                encoding(header.getDefinition_level_encoding()),
                encoding(header.getEncoding()));
    }

    /** Here the levels, which tell nulls from values, come first and are never compressed. */
    private DataPage ofVersion2(Stored page) {
        DataPageHeaderV2 header = page.header.getData_page_header_v2();
        int repetitions = header.getRepetition_levels_byte_length();
        int levels = repetitions + header.getDefinition_levels_byte_length();
        ByteBuffer data = page.bytes.slice(levels, page.bytes.limit() - levels);
        return DataPageV2.uncompressed(
                header.getNum_rows(),
                header.getNum_nulls(),
                header.getNum_values(),
                BytesInput.from(page.bytes.slice(0, repetitions)),
                BytesInput.from(page.bytes.slice(repetitions, levels - repetitions)),
                encoding(header.getEncoding()),
                header.isIs_compressed() && data.hasRemaining()
                        ? unpacked(data, page.header.getUncompressed_page_size() - levels)
                        : BytesInput.from(data),
                null);
    }

    private Stored next() {
        try {
            CountingInputStream in = new CountingInputStream(
                    new BufferedInputStream(Channels.newInputStream(file.position(position)), 1 << 10));
            PageHeader header = Util.readPageHeader(in);
            position += in.getCount() + header.getCompressed_page_size();
            require(position <= end);
            byte[] bytes = new byte[header.getCompressed_page_size()];
            ByteStreams.readFully(in, bytes);
            if (header.isSetCrc() && Hashing.crc32().hashBytes(bytes).asInt() != header.getCrc()) {
                throw Damage.of("a checksum in " + name() + " is wrong");
            }
            return new Stored(header, ByteBuffer.wrap(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private BytesInput unpacked(ByteBuffer packed, int size) {
        if (size > Math.max(Limits.UNPACKED_BYTES, (long) Limits.EXPANSION * packed.remaining())) {
            throw Limits.exceeded("a page of " + name(), Limits.UNPACKED_BYTES >> 20, "MB");
        }
        ByteBuffer plain = Codecs.unpack(chunk.getCodec(), packed, size);
        require(plain.remaining() == size);
        return BytesInput.from(plain);
    }

    private static Encoding encoding(org.apache.parquet.format.Encoding stored) {
        return Encoding.valueOf(stored.name());
    }

    private void require(boolean isSound) {
        if (!isSound) {
            throw Damage.of("the sizes in " + name() + " do not agree");
        }
    }

    private String name() {
        return "column " + Cells.quoted(String.join(".", chunk.getPath_in_schema()));
    }
}
