package io.zonal.cli.files;

import io.zonal.api.BadInputException;
import io.zonal.api.data.Table;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Reads a 2-D NumPy array. Its columns are named x1, x2, ..., y, and NaN is a missing value. */
final class NpyReader {
    private static final int CHUNK_BYTES = 1 << 22;

    private NpyReader() {}

    private interface Decoder {
        double at(ByteBuffer bytes, int position);
    }

    static Table read(Path file, Optional<String> target) throws IOException {
        NpyHeader header = NpyHeader.read(file);
        int columns = header.columns();
        int size = header.itemSize();
        if (header.rows() == 0 || header.dataOffset() + (double) header.rows() * columns * size > Files.size(file)) {
            throw new BadInputException(
                    header.rows() == 0
                            ? "there are no data rows"
                            : "the file is cut short: it has too few bytes for " + header.rows() + " rows of " + columns
                                    + " columns");
        }
        TargetSplit split = new TargetSplit(TargetSplit.defaultNames(columns), target);
        split.builder().expect(header.rows());
        Decoder decoder = decoder(header.type());
        int chunk = Math.max(1, CHUNK_BYTES / (columns * size));
        ByteBuffer bytes = ByteBuffer.allocate(chunk * columns * size).order(header.order());
        double[] row = new double[columns];
        try (FileChannel channel = FileChannel.open(file)) {
            for (long first = 0; first < header.rows(); first += chunk) {
                int count = (int) Math.min(chunk, header.rows() - first);
                readRows(channel, header, first, count, bytes);
                for (int r = 0; r < count; r++) {
                    for (int j = 0; j < columns; j++) {
                        row[j] = decoder.at(bytes, size * (header.columnMajor() ? j * count + r : r * columns + j));
                    }
                    split.add(row);
                }
            }
        }
        return split.builder().build();
    }

    /** Reads some rows, in the file's own order: one run of bytes, or one for each column. */
    private static void readRows(FileChannel channel, NpyHeader header, long first, int count, ByteBuffer bytes)
            throws IOException {
        int runs = header.columnMajor() ? header.columns() : 1;
        int rowBytes = header.itemSize() * header.columns() / runs;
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
