package io.zonal.tables.reading;

import io.zonal.tables.source.Cells;
import io.zonal.tables.source.MissingCodes;
import io.zonal.tables.source.Row;
import io.zonal.tables.source.RowSource;
import java.io.Serializable;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** What one column holds, counted over all its rows in bounded memory. */
final class CellCounts implements Serializable {
    private static final long serialVersionUID = 1;
    private static final Pattern WHOLE = Pattern.compile("\\d+(\\.0+)?");

    /** It is enough to know whether there are this many different words. */
    static final int SEVERAL_WORDS = 3;

    final FrequentValues frequent = new FrequentValues();
    final DistinctCount distinct = new DistinctCount();

    /** The first few words in sorted order. */
    final TreeSet<String> someWords = new TreeSet<>();

    long gaps;
    long values;
    long words;
    long dates;
    long numbers;
    long wholeNumbers;

    /** Counts some columns of every row. */
    record OfColumns(List<Integer> columns, MissingCodes codes) implements RowSource.Pass<CellCounts[]> {
        @Override
        public CellCounts[] start() {
            return columns.stream().map(column -> new CellCounts()).toArray(CellCounts[]::new);
        }

        @Override
        public void add(CellCounts[] counts, Row asRead) {
            Row row = codes.appliedTo(asRead);
            for (int k = 0; k < counts.length; k++) {
                if (row.isGap(columns.get(k))) {
                    counts[k].gaps++;
                } else {
                    counts[k].add(row.text(columns.get(k)));
                }
            }
        }

        @Override
        public void merge(CellCounts[] first, CellCounts[] second) {
            for (int k = 0; k < first.length; k++) {
                first[k].merge(second[k]);
            }
        }
    }

    private void add(String cell) {
        values++;
        frequent.add(cell);
        distinct.add(cell);
        if (Cells.isText(cell)) {
            words++;
            dates += Cells.isDate(cell) ? 1 : 0;
            addWord(cell);
        } else if (!Cells.isMissing(cell)) {
            numbers++;
            wholeNumbers += WHOLE.matcher(cell).matches() ? 1 : 0;
        }
    }

    private void addWord(String word) {
        if (someWords.add(word) && someWords.size() > SEVERAL_WORDS) {
            someWords.pollLast();
        }
    }

    private void merge(CellCounts other) {
        frequent.merge(other.frequent);
        distinct.merge(other.distinct);
        other.someWords.forEach(this::addWord);
        gaps += other.gaps;
        values += other.values;
        words += other.words;
        dates += other.dates;
        numbers += other.numbers;
        wholeNumbers += other.wholeNumbers;
    }
}
