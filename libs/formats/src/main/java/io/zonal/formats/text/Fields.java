package io.zonal.formats.text;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.zonal.api.BadInputException;
import io.zonal.formats.files.Decoding;
import io.zonal.formats.files.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The record of a delimited file that was read last. It holds characters, so that a number needs no string. */
final class Fields extends AbstractBaseCsvCallbackHandler<Fields> {
    private static final char MINUS_SIGN = '\u2212';

    /** Whether empty cells are dropped, so that a run of separators is one. */
    private final boolean aligned;

    private char[] text = new char[1 << 10];
    private int[] ends = new int[1 << 6];
    private int count;
    private long line;
    private boolean mayHaveError;

    private Fields(boolean aligned) {
        this.aligned = aligned;
    }

    /** Hands a file's records, but not its empty lines, to a reader, until it returns false. A space stands for any run. */
    static void forEach(Path file, Charset encoding, char separator, Predicate<Fields> reader) throws IOException {
        Fields fields = new Fields(separator == ' ');
        try (InputStream bytes = Files.newInputStream(file);
                Reader text = Decoding.open(bytes, encoding);
                CsvReader<Fields> records = CsvReader.builder()
                        .fieldSeparator(separator)
                        .trimWhitespacesAroundQuotes(separator != ' ' && separator != '\t')
                        .allowUnclosedQuote(false)
                        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                        .build(fields, text)) {
            for (Fields record : records) {
                if (!(record.count < 2 && record.isBlank()) && !reader.test(record)) {
                    return;
                }
            }
        } catch (CsvParseException e) {
            if (e.getCause() instanceof BadInputException fault) {
                throw fault;
            }
            throw new BadInputException(
                    "line " + fields.line() + " has a stray or unclosed quote, or a cell over the limit of "
                            + Limits.CELL_LENGTH + " characters",
                    e);
        }
    }

    @Override
    protected void handleBegin(long line) {
        count = 0;
        mayHaveError = false;
        this.line = line;
    }

    @Override
    protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
        int from = offset;
        int to = offset + length;
        while (from < to && isSpace(buffer[from])) {
            from++;
        }
        while (from < to && isSpace(buffer[to - 1])) {
            to--;
        }
        if (from == to && aligned && !quoted) {
            return;
        }
        mayHaveError |= from < to && (buffer[from] == '#' || buffer[from] == 'E');
        int start = ends[count];
        if (start + length > text.length || count + 1 == ends.length || length > Limits.CELL_LENGTH) {
            grow(length);
        }
        System.arraycopy(buffer, from, text, start, to - from);
        ends[++count] = start + to - from;
    }

    private static boolean isSpace(char c) {
        return c <= ' ' ? Character.isWhitespace(c) : c >= '\u00a0' && Character.isSpaceChar(c);
    }

    private void grow(int length) {
        if (length > Limits.CELL_LENGTH) {
            throw Limits.exceeded("a cell in line " + line(), Limits.CELL_LENGTH, "characters");
        }
        if (count == Limits.COLUMNS) {
            throw Limits.exceeded("line " + line(), Limits.COLUMNS, "columns");
        }
        if (ends[count] + length > Limits.LINE_LENGTH) {
            throw Limits.exceeded("line " + line(), Limits.LINE_LENGTH, "characters");
        }
        if (count + 1 == ends.length) {
            ends = Arrays.copyOf(ends, Math.min(2 * ends.length, Limits.COLUMNS + 1));
        }
        if (ends[count] + length > text.length) {
            text = Arrays.copyOf(text, Math.min(2 * (ends[count] + length), Limits.LINE_LENGTH));
        }
    }

    @Override
    protected Fields buildRecord() {
        return this;
    }

    /** Returns the line on which it starts, from 1. */
    long line() {
        return line;
    }

    int count() {
        return count;
    }

    int length() {
        return ends[count];
    }

    int length(int position) {
        return ends[position + 1] - ends[position];
    }

    /** Returns false if no cell is a spreadsheet's error. */
    boolean mayHaveError() {
        return mayHaveError;
    }

    /** Returns the position of the first cell that is not empty, or -1. */
    int firstFilled() {
        for (int position = 0; position < count; position++) {
            if (ends[position + 1] > 0) {
                return position;
            }
        }
        return -1;
    }

    /** Returns whether a cell that is not empty starts as a number does. */
    boolean startsWithDigit(int position) {
        return text[ends[position]] >= '-' && text[ends[position]] <= '9';
    }

    boolean hasLeadingZero(int position) {
        int start = ends[position];
        return length(position) > 1 && text[start] == '0' && text[start + 1] >= '0';
    }

    /** Returns a copy that later records leave as it is. */
    Fields snapshot() {
        Fields copy = new Fields(aligned);
        copy.text = Arrays.copyOf(text, length());
        copy.ends = Arrays.copyOf(ends, count + 1);
        copy.count = count;
        copy.line = line;
        copy.mayHaveError = mayHaveError;
        return copy;
    }

    boolean isBlank() {
        return isEmptyFrom(0);
    }

    boolean isEmptyFrom(int position) {
        return ends[position] == ends[count];
    }

    String text(int position) {
        return new String(text, ends[position], ends[position + 1] - ends[position]);
    }

    double number(int position, char decimalMark) {
        if (ends[position] < ends[position + 1] && text[ends[position]] == MINUS_SIGN) {
            text[ends[position]] = '-';
        }
        return NumberText.parse(text, ends[position], ends[position + 1], decimalMark);
    }

    Line copy() {
        return new Line(line(), IntStream.range(0, count).mapToObj(this::text).toList());
    }
}
