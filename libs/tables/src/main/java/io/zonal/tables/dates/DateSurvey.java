package io.zonal.tables.dates;

import io.zonal.api.BadInputException;
import io.zonal.tables.source.MissingCodes;
import io.zonal.tables.source.Row;
import io.zonal.tables.source.RowSource;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What a column of dates covers if the day comes first, and if the month does. Its form and its parts follow. */
public final class DateSurvey implements Serializable {
    private static final long serialVersionUID = 1;

    private final DateSpan dayFirst = new DateSpan();
    private final DateSpan monthFirst = new DateSpan();
    private final DateSpan yearFirst = new DateSpan();
    private boolean needsOrder;

    /** Surveys some columns of every row. */
    public record OfColumns(List<Integer> columns, MissingCodes codes) implements RowSource.Pass<DateSurvey[]> {
        @Override
        public DateSurvey[] start() {
            return columns.stream().map(column -> new DateSurvey()).toArray(DateSurvey[]::new);
        }

        @Override
        public void add(DateSurvey[] surveys, Row asRead) {
            Row row = codes.appliedTo(asRead);
            for (int k = 0; k < surveys.length; k++) {
                surveys[k].add(row.text(columns.get(k)));
            }
        }

        @Override
        public void merge(DateSurvey[] first, DateSurvey[] second) {
            for (int k = 0; k < first.length; k++) {
                first[k].dayFirst.merge(second[k].dayFirst);
                first[k].monthFirst.merge(second[k].monthFirst);
                first[k].yearFirst.merge(second[k].yearFirst);
                first[k].needsOrder |= second[k].needsOrder;
            }
        }
    }

    private void add(String cell) {
        if (DateCells.isGap(cell)) {
            return;
        }
        Optional<Moment> moment = Moment.of(cell, DateForm.DAY_FIRST);
        boolean isOpen = moment.map(Moment::endsInYear).orElse(true);
        Optional<Moment> other = isOpen ? Moment.of(cell, DateForm.MONTH_FIRST) : moment;
        dayFirst.add(moment);
        monthFirst.add(other);
        yearFirst.add(isOpen ? Moment.of("20" + cell, DateForm.UNAMBIGUOUS) : Optional.empty());
        needsOrder |= moment.or(() -> other).filter(Moment::endsInYear).isPresent();
    }

    /** Returns whether most cells can be read. A day and a month without a year cannot. */
    public boolean isReadable() {
        return dayFirst.isMostlyRead() || monthFirst.isMostlyRead();
    }

    /** Returns the column, with the parts that its span and grain allow. One that orders the rows always has a trend. */
    public DateColumn column(String name, boolean ordersRows) {
        DateForm form = form(name);
        return new DateColumn(name, form, (form == DateForm.MONTH_FIRST ? monthFirst : dayFirst).parts(ordersRows));
    }

    /** If either reading fits all cells, they must be the first days of months, or days of one month. */
    private DateForm form(String name) {
        if (!needsOrder) {
            return DateForm.UNAMBIGUOUS;
        }
        int order = Comparator.comparingLong(DateSpan::unread)
                .thenComparing(span -> !span.hasOnlyFirstDays())
                .thenComparing(span -> !span.hasOneMonth())
                .compare(dayFirst, monthFirst);
        DateSpan span = order <= 0 ? dayFirst : monthFirst;
        if (yearFirst.unread() == 0 && yearFirst.days() < span.days() && !span.hasOnlyFirstDays()) {
            throw open(name, "the day or the year");
        }
        if (order == 0 && dayFirst.unread() == 0 && !dayFirst.hasOneMonth()) {
            throw open(name, "the day or the month");
        }
        return order <= 0 ? DateForm.DAY_FIRST : DateForm.MONTH_FIRST;
    }

    private static BadInputException open(String name, String choice) {
        return new BadInputException("the dates in '" + name + "' do not show whether " + choice
                + " comes first; write them as 2024-03-15, or leave the column out");
    }
}
