package io.zonal.tables.source;

import io.zonal.api.Notice;
import java.io.Serializable;
import java.util.List;

/** Rows that can be read as often as needed, wherever they lie. */
public interface RowSource {
    /** A pass over the rows that are not blank. Its result must not depend on their order, as parts may run anywhere. */
    interface Pass<A extends Serializable> extends Serializable {
        /** Returns an empty accumulator. */
        A start();

        /** Adds a row to it. */
        void add(A accumulator, Row row);

        /** Adds the second accumulator to the first. */
        void merge(A first, A second);
    }

    /** Returns the columns. */
    List<Field> fields();

    /** Returns their names. */
    default List<String> names() {
        return fields().stream().map(Field::name).toList();
    }

    /** Returns whether a column is part of the index that R and pandas write. */
    default boolean holdsRowNames(int column) {
        return false;
    }

    /** Returns how a message points to its rows. */
    default Places places() {
        return Places.ROWS;
    }

    /** Returns what was set aside or assumed so far. */
    default List<Notice> notices() {
        return List.of();
    }

    /** Runs a pass. */
    <A extends Serializable> A accumulate(Pass<A> pass);

    /** Encodes the rows that are not blank, and keeps those that have a target. */
    StoredRows store(RowEncoder encoder);
}
