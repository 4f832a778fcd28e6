package io.zonal.tables.source;

import io.zonal.api.BadInputException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** Words and numbers that the user declared to mean "not measured". A number matches however it is spelt. With
 * {@code not:} before it, a mark such as NA is declared to be a word. */
public final class MissingCodes implements Serializable {

    /** No code at all. */
    public static final MissingCodes NONE = new MissingCodes(List.of());

    private static final long serialVersionUID = 1;

    private static final String NOT = "not:";

    private final List<String> codes;
    private final List<String> words;
    private final double[] numbers;

    /** Takes the codes as they were written. */
    public MissingCodes(List<String> codes) {
        this.codes = codes.stream().map(String::strip).distinct().toList();
        this.words = this.codes.stream()
                .filter(code -> code.startsWith(NOT))
                .map(code -> code.substring(NOT.length()))
                .toList();
        for (String word : words) {
            if (word.isEmpty() || !Cells.isMissing(word) || this.codes.contains(word)) {
                throw new BadInputException(
                        "'" + NOT + "' goes before a word that would otherwise be a gap, such as NA, and not before "
                                + Cells.quoted(word));
            }
        }
        this.numbers = this.codes.stream()
                .filter(Cells::looksNumeric)
                .mapToDouble(MissingCodes::parsed)
                .toArray();
    }

    private static double parsed(String number) {
        return Double.parseDouble(number.replace(',', '.'));
    }

    /** Returns the codes. */
    public List<String> codes() {
        return codes;
    }

    /** Returns the numbers among them, each also as it is once it was stored as a float. */
    public double[] numbers() {
        return Arrays.stream(numbers)
                .flatMap(code -> DoubleStream.of(code, (float) code))
                .distinct()
                .toArray();
    }

    /** Returns whether a number is a code, or what a code becomes when it is stored as a float. */
    public boolean includes(double value) {
        for (double code : numbers) {
            if (value == code || value == (double) (float) code) {
                return true;
            }
        }
        return false;
    }

    /** Returns a row in which the codes are gaps. */
    public Row appliedTo(Row row) {
        return codes.isEmpty() ? row : new WithGaps(row);
    }

    private final class WithGaps extends ForwardingRow {
        WithGaps(Row row) {
            super(row);
        }

        private boolean isCode(String cell) {
            return codes.contains(cell) || (numbers.length > 0 && Cells.looksNumeric(cell) && includes(parsed(cell)));
        }

        @Override
        public boolean isGap(int column) {
            String cell = row.text(column);
            return row.isGap(column) ? !words.contains(cell) : isCode(cell);
        }

        @Override
        public double number(int column) {
            double value =
                    numbers.length < codes.size() && codes.contains(row.text(column)) ? Double.NaN : row.number(column);
            return includes(value) ? Double.NaN : value;
        }

        @Override
        public String text(int column) {
            String cell = row.text(column);
            return isCode(cell) ? "" : cell;
        }
    }
}
