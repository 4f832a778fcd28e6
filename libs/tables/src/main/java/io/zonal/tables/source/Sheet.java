package io.zonal.tables.source;

import io.zonal.api.data.RawBlock;
import io.zonal.api.store.BlockStore;
import io.zonal.tables.Columns;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongFunction;

/** Rows that this JVM reads in order. A fault of the device is an {@link java.io.UncheckedIOException}. */
public interface Sheet extends RowSource, Columns {
    /** Returns the rows of some columns, which are always a sheet. */
    static Sheet of(Columns columns) {
        return (Sheet) columns;
    }

    @Override
    default List<String> names() {
        return RowSource.super.names();
    }

    /** Returns whether the names of the columns are the user's. */
    boolean isNamed();

    /** Returns the same table with names, if it seemed to have none but its first row holds all of these. */
    default Sheet expecting(Collection<String> names) {
        return this;
    }

    /** Hands each row to a reader. */
    void forEach(Consumer<Row> reader);

    @Override
    default <A extends Serializable> A accumulate(Pass<A> pass) {
        A accumulator = pass.start();
        forEach(row -> {
            if (!row.isBlank()) {
                pass.add(accumulator, row);
            }
        });
        return accumulator;
    }

    @Override
    default StoredRows store(RowEncoder encoder) {
        BlockStore store = new BlockStore(encoder.width(), encoder.tags());
        double[] predictors = new double[encoder.width() + encoder.tags().size()];
        long[] gaps = new long[names().size()];
        long[] seenAndKept = new long[2];
        forEach(row -> {
            if (row.isBlank()) {
                return;
            }

            double target = encoder.encode(row, predictors, gaps);
            seenAndKept[0]++;
            if (!Double.isNaN(target)) {
                seenAndKept[1]++;
                store.add(predictors, target);
            }
        });
        LongFunction<RawBlock> blocks = store.finish();
        return new StoredRows(
                seenAndKept[0],
                seenAndKept[1],
                Arrays.stream(gaps).boxed().toList(),
                storage -> storage.table(seenAndKept[1], blocks));
    }
}
