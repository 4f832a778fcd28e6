package io.zonal.formats.text;

import io.zonal.tables.source.Cells;
import io.zonal.tables.source.WrittenNumber;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The decimal marks that the first lines of a file show.
 *
 * @param usual the mark with which plain numbers are read
 * @param isKnown whether that is more than a guess
 * @param byColumn the mark of each column, where that is more than a guess
 */
record DecimalMarks(char usual, boolean isKnown, List<Optional<Character>> byColumn) {
    /** A cell such as 1,234 shows nothing. Where none does, a file of semicolons has decimal commas if it has commas and no points. */
    static DecimalMarks of(List<List<String>> columns, char separator, Optional<Character> declared) {
        List<Optional<Character>> shown =
                columns.stream().map(DecimalMarks::shownIn).toList();
        List<Character> inFile =
                shown.stream().flatMap(Optional::stream).distinct().toList();
        Optional<Character> ofFile =
                declared.or(() -> inFile.stream().findFirst().filter(any -> inFile.size() == 1));
        char usual = ofFile.orElseGet(
                () -> inFile.isEmpty() && separator == ';' && has(columns, ",") && !has(columns, ".") ? ',' : '.');
        return new DecimalMarks(
                usual,
                ofFile.isPresent(),
                shown.stream().map(mark -> mark.or(() -> ofFile)).toList());
    }

    DecimalMarks withPointIn(IntPredicate columns) {
        return new DecimalMarks(
                usual,
                isKnown,
                IntStream.range(0, byColumn.size())
                        .mapToObj(j -> columns.test(j) ? Optional.of('.') : byColumn.get(j))
                        .toList());
    }

    private static Optional<Character> shownIn(List<String> cells) {
        return cells.stream()
                .filter(cell -> cell.contains(".") || cell.contains(","))
                .flatMap(cell -> WrittenNumber.of(cell).flatMap(WrittenNumber::shownMark).stream())
                .findFirst()
                // A numbered heading among words says nothing.
                .filter(mark ->
                        cells.stream().limit(10).allMatch(cell -> Cells.looksNumeric(cell) || Cells.isMissing(cell))
                                || 2
                                                * cells.stream()
                                                        .flatMap(cell -> WrittenNumber.of(cell).stream())
                                                        .count()
                                        > cells.stream()
                                                .filter(cell -> !Cells.isMissing(cell))
                                                .count());
    }

    private static boolean has(List<List<String>> columns, String mark) {
        return columns.stream().flatMap(List::stream).anyMatch(cell -> cell.contains(mark) && Cells.looksNumeric(cell));
    }
}
