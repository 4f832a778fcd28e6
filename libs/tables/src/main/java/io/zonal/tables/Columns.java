package io.zonal.tables;

import io.zonal.tables.source.ArraySheet;
import io.zonal.tables.source.Sheet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Named columns of numbers, text or booleans, which may have gaps. They can be fitted, or scored by a model. */
public final class Columns {
    private final Sheet sheet;

    private Columns(Sheet sheet) {
        this.sheet = sheet;
    }

    /** Collects columns of one length. It copies what it is given. */
    public static final class Builder {
        private final List<ArraySheet.Column> columns = new ArrayList<>();

        private Builder() {}

        /** Adds numbers. NaN is a gap. */
        public Builder numbers(String name, double... values) {
            columns.add(ArraySheet.Column.ofNumbers(name, values));
            return this;
        }

        /** Adds text. Spaces around a value are ignored, and null or nothing is a gap. */
        public Builder text(String name, @Nullable String... values) {
            columns.add(ArraySheet.Column.ofText(name, values));
            return this;
        }

        /** Adds truth values. Null is a gap. */
        public Builder booleans(String name, @Nullable Boolean... values) {
            columns.add(ArraySheet.Column.ofBooleans(name, values));
            return this;
        }

        /** Returns the columns, in the order in which they were added. */
        public Columns build() {
            return new Columns(new ArraySheet(List.copyOf(columns)));
        }
    }

    /** Starts without a column. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the name of each column. */
    public List<String> names() {
        return sheet.names();
    }

    /** For Zonal's own modules: wraps what a reader opened. */
    public static Columns of(Sheet sheet) {
        return new Columns(sheet);
    }

    /** For Zonal's own modules: returns the rows. */
    public Sheet sheet() {
        return sheet;
    }
}
