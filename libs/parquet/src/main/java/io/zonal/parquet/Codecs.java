package io.zonal.parquet;

import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import io.zonal.api.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;

/** The compression of pages, in plain Java. */
final class Codecs {
    private Codecs() {}

    /** Unpacks a page that should have some size. */
    static ByteBuffer unpack(CompressionCodec codec, ByteBuffer packed, int size) {
        return switch (codec) {
            case UNCOMPRESSED -> packed;
            case SNAPPY -> unpack(new SnappyDecompressor(), packed, size);
            case ZSTD -> unpack(new ZstdDecompressor(), packed, size);
            case LZ4_RAW -> unpack(new Lz4Decompressor(), packed, size);
            case GZIP -> gunzip(packed, size);
            default ->
                throw new BadInputException(
                        "it is compressed with " + codec + "; write it with snappy, gzip, zstd or none");
        };
    }

    private static ByteBuffer unpack(Decompressor codec, ByteBuffer packed, int size) {
        ByteBuffer plain = ByteBuffer.allocate(size);
        codec.decompress(packed, plain);
        return plain.flip();
    }

    /** Asking for one byte more reaches the checksum. */
    private static ByteBuffer gunzip(ByteBuffer packed, int size) {
        try (InputStream in = new GZIPInputStream(
                new ByteArrayInputStream(packed.array(), packed.arrayOffset(), packed.remaining()), 1 << 13)) {
            return ByteBuffer.wrap(in.readNBytes(size + 1));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static byte[] snappy(byte[] plain) {
        SnappyCompressor codec = new SnappyCompressor();
        byte[] packed = new byte[codec.maxCompressedLength(plain.length)];
        return Arrays.copyOf(packed, codec.compress(plain, 0, plain.length, packed, 0, packed.length));
    }
}
