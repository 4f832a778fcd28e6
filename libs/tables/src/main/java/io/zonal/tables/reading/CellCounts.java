package io.zonal.tables.reading;

import io.zonal.tables.dates.DateCells;
import io.zonal.tables.source.Cells;
import io.zonal.tables.source.Flags;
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
    private static final Pattern WHOLE = Pattern.compile("-?\\d+(\\.0+)?");

    /** It is enough to know whether there are this many different words. */
    static final int SEVERAL_WORDS = 3;

    final FrequentValues frequent = new FrequentValues();
    final DistinctCount distinct = new DistinctCount();
    final NumberSpellings spellings = new NumberSpellings();

    /** The first few words in sorted order. */
    final TreeSet<String> someWords = new TreeSet<>();

    long gaps;

    /** The gaps that are spelt NA, which may be a code. */
    long speltNa;

    long values;
    long words;
    long dates;
    long numbers;
    long wholeNumbers;
    long serialDates;

    /** The numbers that would lose their identity, such as 042. */
    long codes;

    private int shortestNumber = Integer.MAX_VALUE;
    private int longestPadded;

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
                    counts[k].speltNa += row.text(columns.get(k)).equals("NA") ? 1 : 0;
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
        distinct.add(Cells.folded(cell));
        boolean isWord = Cells.isText(cell);
        if (isWord) {
            words++;
            addWord(cell);
        } else if (!Cells.isMissing(cell)) {
            numbers++;
            wholeNumbers += WHOLE.matcher(cell).matches() ? 1 : 0;
            serialDates += DateCells.serial(cell).isPresent() ? 1 : 0;
            shortestNumber = Math.min(shortestNumber, cell.length());
            if (Cells.isCode(cell)) {
                codes++;
                longestPadded = Math.max(longestPadded, cell.startsWith("0") ? cell.length() : 0);
            }
        }
        if (isWord && DateCells.isDate(cell)) {
            dates++;
        } else {
            spellings.add(cell);
        }
    }

    /** Returns whether its leading zeros fill no one width, so that 042 and 0042 may both occur. */
    boolean hasUnevenZeros() {
        return longestPadded > shortestNumber;
    }

    /** Returns whether it has one value, such as "yes", and otherwise blanks. */
    boolean isTickedOrBlank() {
        return gaps > 0
                && speltNa == 0
                && frequent.values().size() == 1
                && Flags.isTick(frequent.values().get(0));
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
        spellings.merge(other.spellings);
        gaps += other.gaps;
        speltNa += other.speltNa;
        serialDates += other.serialDates;
        codes += other.codes;
        shortestNumber = Math.min(shortestNumber, other.shortestNumber);
        longestPadded = Math.max(longestPadded, other.longestPadded);
        values += other.values;
        words += other.words;
        dates += other.dates;
        numbers += other.numbers;
        wholeNumbers += other.wholeNumbers;
    }
}
