package io.zonal.tables.source;

import java.io.Serializable;
import java.util.List;

/** Words and numbers that the user declared to mean "not measured". A number matches however it is spelt. */
public final class MissingCodes implements Serializable {

    /** No code at all. */
    public static final MissingCodes NONE = new MissingCodes(List.of());

    private static final long serialVersionUID = 1;

    private final List<String> codes;
    private final double[] numbers;

    /** Takes the codes as they were written. */
    public MissingCodes(List<String> codes) {
        this.codes = codes.stream().map(String::strip).distinct().toList();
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

    private final class WithGaps implements Row {
        private final Row row;

        WithGaps(Row row) {
            this.row = row;
        }

        private boolean isCode(String cell) {
            return codes.contains(cell) || (numbers.length > 0 && Cells.looksNumeric(cell) && includes(parsed(cell)));
        }

        @Override
        public String place() {
            return row.place();
        }

        @Override
        public long position() {
            return row.position();
        }

        @Override
        public boolean isGap(int column) {
            return row.isGap(column) || isCode(row.text(column));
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
