package io.zonal.formats.numpy;

import io.zonal.api.BadInputException;
import io.zonal.formats.files.Limits;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntToDoubleFunction;

/** One NumPy array of one or two dimensions, read a chunk of rows at a time. */
public final class NpyArray {
    /** The first bytes of every array. */
    public static final String MAGIC = "\u0093NUMPY";

    private static final int CHUNK_BYTES = 1 << 20;

    private final Path file;
    private final NpyHeader header;

    public NpyArray(Path file) throws IOException {
        this.file = file;
        this.header = NpyHeader.read(file);
        if (header.rows() == 0) {
            throw new BadInputException("there are no data rows");
        }
        if (header.columns() > Limits.COLUMNS) {
            throw Limits.exceeded("the array", Limits.COLUMNS, "columns");
        }
        if (header.dataOffset() + (double) header.rows() * header.columns() * header.itemSize() > Files.size(file)) {
            throw new BadInputException("the file is cut short: it has too few bytes for " + header.rows() + " rows of "
                    + header.columns() + " columns");
        }
        // NumPy can append one array to another. Any other surplus means that the header's shape is wrong.
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(header.dataOffset() + header.rows() * header.columns() * header.itemSize());
            String rest = new String(in.readNBytes(MAGIC.length()), StandardCharsets.ISO_8859_1);
            if (!rest.isEmpty() && !rest.equals(MAGIC)) {
                throw new BadInputException("the file is damaged: it has too many bytes for " + header.rows()
                        + " rows of " + header.columns() + " columns");
            }
        }
    }

    long rows() {
        return header.rows();
    }

    int columns() {
        return header.columns();
    }

    /** Returns a good number of rows to read at once. */
    int chunk() {
        return Math.max(16, CHUNK_BYTES / (header.columns() * Double.BYTES));
    }

    /** Returns room for the bytes of so many rows. */
    ByteBuffer newBuffer(int count) {
        return ByteBuffer.allocateDirect(count * columns() * header.itemSize()).order(header.order());
    }

    /** Fills the columns from {@code offset} on of so many rows of {@code width} values. It overwrites {@code bytes}. */
    void read(long first, int count, ByteBuffer bytes, double[] values, int offset, int width) throws IOException {
        int size = header.itemSize();
        int runs = header.columnMajor() ? columns() : 1;
        int rowBytes = size * columns() / runs;
        try (FileChannel channel = FileChannel.open(file)) {
            for (int k = 0; k < runs; k++) {
                ByteBuffer run = bytes.slice(k * count * rowBytes, count * rowBytes);
                long start = header.dataOffset() + (k * rows() + first) * rowBytes;
                while (run.hasRemaining()) {
                    if (channel.read(run, start + run.position()) < 0) {
                        throw new EOFException("it became shorter while it was read");
                    }
                }
            }
        }
        if (header.type().equals("f8") && !header.columnMajor()) {
            DoubleBuffer doubles = bytes.asDoubleBuffer();
            for (int r = 0; r < count; r++) {
                doubles.get(values, r * width + offset, columns());
            }
            return;
        }
        IntToDoubleFunction decoder = decoder(bytes);
        int rowStep = header.columnMajor() ? size : rowBytes;
        int columnStep = header.columnMajor() ? count * size : size;
        for (int r = 0; r < count; r++) {
            for (int j = 0; j < columns(); j++) {
                values[r * width + offset + j] = decoder.applyAsDouble(r * rowStep + j * columnStep);
            }
        }
    }

    private IntToDoubleFunction decoder(ByteBuffer bytes) {
        return switch (header.type()) {
            case "f8" -> bytes::getDouble;
            case "f4" -> bytes::getFloat;
            case "f2" -> at -> half(bytes.getShort(at));
            case "i8" -> at -> (double) bytes.getLong(at);
            case "i4" -> bytes::getInt;
            case "i2" -> bytes::getShort;
            case "u8" -> at -> bytes.getLong(at) + (bytes.getLong(at) < 0 ? 0x1p64 : 0);
            case "u4" -> at -> (double) Integer.toUnsignedLong(bytes.getInt(at));
            case "u2" -> at -> Short.toUnsignedInt(bytes.getShort(at));
            case "u1" -> at -> Byte.toUnsignedInt(bytes.get(at));
            default -> at -> bytes.get(at);
        };
    }

    /** A half has 5 bits of exponent, with a bias that is 112 less than a float's, and 10 of fraction. */
    private static double half(short bits) {
        int size = bits & 0x7fff;
        return Math.copySign(
                size < 0x7c00
                        ? Float.intBitsToFloat(size << 13) * 0x1p112
                        : size == 0x7c00 ? Double.POSITIVE_INFINITY : Double.NaN,
                bits);
    }
}
