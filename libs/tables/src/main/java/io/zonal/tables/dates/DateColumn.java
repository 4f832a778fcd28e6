package io.zonal.tables.dates;

import io.zonal.tables.source.Cells;
import io.zonal.tables.source.Row;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/** A column of dates or times, and the predictors that it gives. */
public record DateColumn(String name, DateForm form, List<DatePart> parts) implements Serializable {
    /** Returns the names of those. */
    public List<String> partNames() {
        return parts.stream().map(part -> part.nameIn(name)).toList();
    }

    /** Returns the value of each part in a row, which is NaN for a gap. */
    public double[] read(Row row, int position) {
        if (form == DateForm.NUMBERS) {
            return new double[] {row.boundedNumber(position, name)};
        }
        Optional<Moment> moment = moment(row, position);
        if (moment.isPresent()
                && moment.get().date().isEmpty()
                && !List.of(DatePart.TREND, DatePart.HOUR).containsAll(parts)) {
            throw row.fault(name, Cells.quoted(row.text(position)) + " has no date");
        }
        return parts.stream()
                .mapToDouble(part -> moment.map(part::of).orElse(Double.NaN))
                .toArray();
    }

    /** Returns a number that orders the rows, or NaN for a gap. */
    public double time(Row row, int position) {
        return form == DateForm.NUMBERS
                ? row.boundedNumber(position, name)
                : moment(row, position).map(Moment::seconds).orElse(Double.NaN);
    }

    private Optional<Moment> moment(Row row, int position) {
        String cell = row.text(position);
        if (DateCells.isGap(cell)) {
            return Optional.empty();
        }
        return Optional.of(
                Moment.of(cell, form).orElseThrow(() -> row.fault(name, Cells.quoted(cell) + complaint(cell))));
    }

    private String complaint(String cell) {
        if (Moment.of(cell, DateForm.DAY_FIRST)
                .or(() -> Moment.of(cell, DateForm.MONTH_FIRST))
                .isEmpty()) {
            return " is no date such as 2024-03-15; mend it, or declare it as a gap";
        }
        return switch (form) {
            case DAY_FIRST -> " does not have the day first, as the other dates do";
            case MONTH_FIRST -> " does not have the month first, as the other dates do";
            default -> " does not show whether the day or the month comes first; write it as 2024-03-15";
        };
    }
}
