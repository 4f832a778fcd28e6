package io.zonal.tables.reading;

import io.zonal.api.BadInputException;
import io.zonal.tables.source.Row;
import io.zonal.tables.source.RowSource;
import java.util.Arrays;
import java.util.BitSet;

/** Finds whether the day or the month comes first in a column of dates such as 3/4/2020. */
record DateOrder(int column) implements RowSource.Pass<BitSet[]> {

    private static final int MONTHS = 12;

    /** Refuses a column whose cells leave that open, unless either reading puts them in the same order. */
    boolean hasDayFirst(RowSource source) {
        BitSet[] seen = source.accumulate(this);
        if (Arrays.stream(seen).allMatch(values -> values.cardinality() > 1 && values.length() <= MONTHS + 1)) {
            throw new BadInputException("the dates in '" + source.names().get(column)
                    + "' do not show whether the day or the month comes first; write them as 2024-03-15");
        }
        return seen[1].length() <= MONTHS + 1;
    }

    @Override
    public BitSet[] start() {
        return new BitSet[] {new BitSet(), new BitSet()};
    }

    @Override
    public void add(BitSet[] seen, Row row) {
        int[] numbers = Moment.dayAndMonth(row.text(column));
        for (int k = 0; k < numbers.length; k++) {
            seen[k].set(numbers[k]);
        }
    }

    @Override
    public void merge(BitSet[] first, BitSet[] second) {
        first[0].or(second[0]);
        first[1].or(second[1]);
    }
}
