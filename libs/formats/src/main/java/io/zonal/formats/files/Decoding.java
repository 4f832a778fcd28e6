package io.zonal.formats.files;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Turns bytes into text. */
public final class Decoding {
    private Decoding() {}

    /** Uses the encoding that a byte-order mark gives, or else another. Bytes that do not fit it are a fault. */
    public static Reader open(InputStream bytes, Charset otherwise) throws IOException {
        BOMInputStream in = BOMInputStream.builder()
                .setInputStream(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        return new InputStreamReader(
                in, (in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : otherwise).newDecoder());
    }
}
