package io.zonal.formats.numpy;

import io.zonal.api.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The header of NumPy's .npy format: a magic string, a version, a length, and a Python dictionary.
 *
 * @param dataOffset where the numbers begin
 * @param order their byte order
 * @param type their kind and size in bytes, such as {@code f8}
 * @param columnMajor whether they are stored column by column
 * @param rows the number of rows
 * @param columns the number of columns
 */
public record NpyHeader(long dataOffset, ByteOrder order, String type, boolean columnMajor, long rows, int columns) {
    private static final String MAGIC = "\u0093NUMPY";
    private static final int LONGEST = 1 << 16;
    private static final Pattern TYPE = Pattern.compile("'descr': *'([<>|])(f[248]|[iu][1248]|b1)'");
    private static final Pattern SHAPE = Pattern.compile("'shape': *\\( *(\\d{1,15}),(?: *([1-9]\\d{0,8}),?)? *\\)");

    static NpyHeader read(Path file) throws IOException {
        ByteBuffer start;
        try (InputStream in = Files.newInputStream(file)) {
            start = ByteBuffer.wrap(in.readNBytes(LONGEST)).order(ByteOrder.LITTLE_ENDIAN);
        }
        String text = new String(start.array(), StandardCharsets.ISO_8859_1);
        if (!text.startsWith(MAGIC) || text.length() < 12) {
            throw new BadInputException("this is not a .npy file: it does not begin as one");
        }
        boolean shortLength = start.get(6) == 1;
        long end = shortLength
                ? 10L + Short.toUnsignedInt(start.getShort(8))
                : 12 + Integer.toUnsignedLong(start.getInt(8));
        if (end > text.length()) {
            throw new BadInputException("the .npy header is cut short or damaged");
        }
        String dictionary = text.substring(shortLength ? 10 : 12, (int) end).strip();
        String shown = dictionary.substring(0, Math.min(120, dictionary.length()));
        Matcher type = TYPE.matcher(dictionary);
        Matcher shape = SHAPE.matcher(dictionary);
        if (!type.find()) {
            throw new BadInputException("the array must hold floats, integers or booleans, but its header is " + shown);
        }
        if (!shape.find()) {
            throw new BadInputException("the array must have rows and columns, but its header is " + shown);
        }
        return new NpyHeader(
                end,
                type.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
                type.group(2),
                dictionary.matches("(?s).*'fortran_order': *True.*"),
                Long.parseLong(shape.group(1)),
                shape.group(2) == null ? 1 : Integer.parseInt(shape.group(2)));
    }

    /** Returns the header of a row-major array of little-endian doubles, padded to a multiple of 64 bytes. */
    public static byte[] ofDoubles(long rows, int columns) {
        String dictionary = "{'descr': '<f8', 'fortran_order': False, 'shape': (" + rows + ", " + columns + "), }";
        String padded = dictionary + " ".repeat(63 - (dictionary.length() + 10) % 64) + "\n";
        return (MAGIC + "\1\0" + (char) padded.length() + "\0" + padded).getBytes(StandardCharsets.ISO_8859_1);
    }

    int itemSize() {
        return type.charAt(1) - '0';
    }
}
