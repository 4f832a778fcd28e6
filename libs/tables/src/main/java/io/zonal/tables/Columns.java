package io.zonal.tables;

import io.zonal.tables.source.ArraySheet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Named columns of numbers, text or booleans, which may have gaps. They can be fitted, or scored by a model. They come from the builder or from a file. */
public interface Columns {
    /** Returns the name of each column. */
    List<String> names();

    /** Starts without a column. */
    static Builder builder() {
        return new Builder();
    }

    /** Collects columns of one length. It copies what it is given. */
    final class Builder {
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
            return new ArraySheet(List.copyOf(columns));
        }
    }
}
