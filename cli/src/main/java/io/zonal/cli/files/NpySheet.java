package io.zonal.cli.files;

import io.zonal.api.BadInputException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;

/** A 2-D NumPy array. Its columns are named x1, x2, ..., y, and NaN is a missing value. */
final class NpySheet implements Sheet {
    private static final int CHUNK_BYTES = 1 << 22;

    private final Path file;
    private final NpyHeader header;

    private interface Decoder {
        double at(ByteBuffer bytes, int position);
    }

    NpySheet(Path file) throws IOException {
        this.file = file;
        this.header = NpyHeader.read(file);
        if (header.rows() == 0) {
            throw new BadInputException("there are no data rows");
        }
        if (header.dataOffset() + (double) header.rows() * header.columns() * header.itemSize() > Files.size(file)) {
            throw new BadInputException("the file is cut short: it has too few bytes for " + header.rows() + " rows of "
                    + header.columns() + " columns");
        }
    }

    @Override
    public List<String> names() {
        return Header.defaultNames(header.columns());
    }

    @Override
    public boolean isNamed() {
        return false;
    }

    @Override
    public boolean holdsText(int column) {
        return false;
    }

    @Override
    public OptionalLong rows() {
        return OptionalLong.of(header.rows());
    }

    @Override
    public List<String> warnings() {
        return List.of();
    }

    @Override
    public void forEach(Consumer<Row> reader) throws IOException {
        int chunk = Math.max(1, CHUNK_BYTES / (header.columns() * header.itemSize()));
        Cursor cursor = new Cursor(chunk);
        try (FileChannel channel = FileChannel.open(file)) {
            for (long first = 0; first < header.rows(); first += chunk) {
                cursor.fill(channel, first, (int) Math.min(chunk, header.rows() - first));
                for (cursor.row = 0; cursor.row < cursor.count; cursor.row++) {
                    reader.accept(cursor);
                }
            }
        }
    }

    private final class Cursor implements Row {
        private final int size = header.itemSize();
        private final Decoder decoder = decoder(header.type());
        private final ByteBuffer bytes;
        private long first;
        private int count;
        private int row;

        Cursor(int capacity) {
            bytes = ByteBuffer.allocate(capacity * header.columns() * size).order(header.order());
        }

        /** Reads some rows, in the file's own order: one run of bytes, or one for each column. */
        void fill(FileChannel channel, long from, int rows) throws IOException {
            first = from;
            count = rows;
            int runs = header.columnMajor() ? header.columns() : 1;
            int rowBytes = size * header.columns() / runs;
            for (int k = 0; k < runs; k++) {
                ByteBuffer run = bytes.slice(k * count * rowBytes, count * rowBytes);
                long start = header.dataOffset() + (k * header.rows() + first) * rowBytes;
                while (run.hasRemaining()) {
                    if (channel.read(run, start + run.position()) < 0) {
                        throw new EOFException("it became shorter while it was read");
                    }
                }
            }
        }

        @Override
        public String place() {
            return "row " + (first + row + 1);
        }

        @Override
        public boolean isBlank() {
            return false;
        }

        @Override
        public double number(int column) {
            return decoder.at(
                    bytes, size * (header.columnMajor() ? column * count + row : row * header.columns() + column));
        }

        @Override
        public String text(int column) {
            return Double.toString(number(column));
        }
    }

    private static Decoder decoder(String type) {
        return switch (type) {
            case "f8" -> ByteBuffer::getDouble;
            case "f4" -> ByteBuffer::getFloat;
            case "i8" -> (bytes, at) -> (double) bytes.getLong(at);
            case "i4" -> ByteBuffer::getInt;
            case "i2" -> ByteBuffer::getShort;
            case "u8" -> (bytes, at) -> bytes.getLong(at) + (bytes.getLong(at) < 0 ? 0x1p64 : 0);
            case "u4" -> (bytes, at) -> (double) Integer.toUnsignedLong(bytes.getInt(at));
            case "u2" -> (bytes, at) -> Short.toUnsignedInt(bytes.getShort(at));
            case "u1" -> (bytes, at) -> Byte.toUnsignedInt(bytes.get(at));
            default -> (bytes, at) -> bytes.get(at);
        };
    }
}
