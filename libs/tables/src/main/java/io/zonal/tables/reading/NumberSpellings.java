package io.zonal.tables.reading;

import io.zonal.tables.source.Cells;
import io.zonal.tables.source.Names;
import io.zonal.tables.source.NumberForm;
import io.zonal.tables.source.WrittenNumber;
import java.io.Serializable;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** How the numbers of one column are written, counted over all its rows, and the form that follows. */
final class NumberSpellings implements Serializable {
    private static final long serialVersionUID = 1;

    /** It is enough to know whether there are more units than this. */
    private static final int FEW_UNITS = 3;

    /** The cells that are numbers in any form. */
    long count;

    /** Those with a limit, or a unit in letters, which are also counted as words. */
    long withWords;

    long limits;

    private long withoutUnit;
    private long showingPoint;
    private long showingComma;
    private final TreeSet<String> units = new TreeSet<>();

    /** For each kind, the first cell in sorted order, so that the order of the rows does not matter. */
    private final EnumMap<Kind, String> examples = new EnumMap<>(Kind.class);

    private enum Kind {
        AMBIGUOUS,
        WITH_POINT,
        WITH_COMMA,
        NOT_PLAIN,
        BELOW_LIMIT,
        ABOVE_LIMIT
    }

    /** Counts a cell that is no date. */
    void add(String cell) {
        if (cell.length() < 4 && cell.chars().allMatch(c -> c >= '0' && c <= '9')) {
            count++;
            withoutUnit += Integer.parseInt(cell) == 0 ? 0 : 1;
            return;
        }
        WrittenNumber.of(cell).ifPresent(number -> add(cell, number));
    }

    private void add(String cell, WrittenNumber number) {
        char shown = number.shownMark().orElse(' ');
        count++;
        withWords += number.isOnlyNumber() ? 0 : 1;
        showingPoint += shown == '.' ? 1 : 0;
        showingComma += shown == ',' ? 1 : 0;

        if (!number.unit().isEmpty()) {
            addUnit(number.unit());
        } else if (number.limit().isEmpty() && number.value(shown == ',' ? ',' : '.') != 0) {
            withoutUnit++;
        }
        if (!number.limit().isEmpty()) {
            limits++;
            note(number.limit().equals("<") ? Kind.BELOW_LIMIT : Kind.ABOVE_LIMIT, cell);
        } else if (!Cells.looksNumeric(cell)) {
            note(Kind.NOT_PLAIN, cell);
        }
        if (cell.contains(".") || cell.contains(",")) {
            note(cell.contains(".") ? Kind.WITH_POINT : Kind.WITH_COMMA, cell);
        }
        if (number.isAmbiguous()) {
            note(Kind.AMBIGUOUS, cell);
        }
    }

    private void note(Kind kind, String cell) {
        examples.merge(kind, cell, BinaryOperator.minBy(Comparator.naturalOrder()));
    }

    private void addUnit(String unit) {
        if (units.add(unit) && units.size() > FEW_UNITS + 1) {
            units.pollLast();
        }
    }

    void merge(NumberSpellings other) {
        count += other.count;
        withWords += other.withWords;
        limits += other.limits;
        withoutUnit += other.withoutUnit;
        showingPoint += other.showingPoint;
        showingComma += other.showingComma;
        other.units.forEach(this::addUnit);
        other.examples.forEach(this::note);
    }

    /** Returns whether all numbers have one unit, or none. A bare number may be money, but beside 12k or 5% it has another scale. */
    boolean shareUnit() {
        return units.isEmpty()
                || (units.stream().map(WrittenNumber::singular).distinct().count() == 1
                        && (withoutUnit == 0 || WrittenNumber.isCurrency(units.first())));
    }

    /** Returns whether the unit is capitals alone, as in 4G or 2WD. */
    boolean hasUnitInCapitals() {
        return units.stream().anyMatch(unit -> unit.matches("[A-Z]+") && !WrittenNumber.isCurrency(unit));
    }

    /** Returns words for a few units that differ, if most numbers have one. */
    Optional<String> mixedUnits() {
        return shareUnit() || units.size() > FEW_UNITS || 2 * withoutUnit > count
                ? Optional.empty()
                : Optional.of("has numbers in different units (" + Names.quoted(units)
                        + (withoutUnit > 0 ? " and none)" : ")"));
    }

    /** Returns whether every number is digits with at most a sign, one mark and an exponent. */
    boolean arePlain() {
        return limits == 0 && !examples.containsKey(Kind.NOT_PLAIN);
    }

    /** Returns the form, unless the source reads these numbers by itself. Most cells decide the mark, and the others are refused. */
    Optional<NumberForm> form(char ofSource) {
        char mark = showingPoint == showingComma ? ofSource : showingPoint > showingComma ? '.' : ',';
        boolean isAsSource = arePlain()
                && mark == ofSource
                && !examples.containsKey(mark == '.' ? Kind.WITH_COMMA : Kind.WITH_POINT);
        return isAsSource ? Optional.empty() : Optional.of(new NumberForm(mark, unit()));
    }

    /** Of units that differ, only a currency is taken, so that reading names a cell with any other. */
    private String unit() {
        return units.descendingSet().stream()
                .filter(unit -> shareUnit() || WrittenNumber.isCurrency(unit))
                .findFirst()
                .orElse("");
    }

    /** Says what is read otherwise than it stands. */
    Optional<String> decision(NumberForm form) {
        Stream<String> regrouped = Stream.ofNullable(examples.get(Kind.AMBIGUOUS))
                .filter(cell -> cell.indexOf(form.decimalMark()) < 0
                        || (showingPoint + showingComma == 0 && form.decimalMark() == ','));
        List<String> readings = Stream.concat(
                        Stream.concat(regrouped, Stream.ofNullable(examples.get(Kind.NOT_PLAIN)))
                                .limit(1),
                        Stream.of(Kind.BELOW_LIMIT, Kind.ABOVE_LIMIT)
                                .flatMap(kind -> Stream.ofNullable(examples.get(kind))))
                .flatMap(cell -> WrittenNumber.of(cell).filter(number -> number.allows(form.decimalMark())).stream()
                        .map(number -> Cells.quoted(cell) + " as " + Cells.textOf(number.value(form.decimalMark()))))
                .toList();
        return readings.isEmpty()
                ? Optional.empty()
                : Optional.of(String.join(" and ", readings)
                        + (limits == 0
                                ? ""
                                : " (" + limits + (limits == 1 ? " detection limit)" : " detection limits)")));
    }
}
