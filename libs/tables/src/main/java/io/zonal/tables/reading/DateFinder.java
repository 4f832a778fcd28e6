package io.zonal.tables.reading;

import io.zonal.tables.dates.DateColumn;
import io.zonal.tables.dates.DateForm;
import io.zonal.tables.dates.DatePart;
import io.zonal.tables.dates.DateSurvey;
import io.zonal.tables.source.MissingCodes;
import io.zonal.tables.source.RowSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds out how each column of dates is written, and which parts it has. That takes one pass, once a column is known to hold dates. */
final class DateFinder {
    private final RowSource source;
    private final MissingCodes codes;
    private final Map<Integer, DateSurvey> surveys = new HashMap<>();

    DateFinder(RowSource source, MissingCodes codes) {
        this.source = source;
        this.codes = codes;
    }

    void survey(List<Integer> columns) {
        List<Integer> unknown =
                columns.stream().filter(j -> !surveys.containsKey(j)).toList();
        if (!unknown.isEmpty()) {
            DateSurvey[] found = source.accumulate(new DateSurvey.OfColumns(unknown, codes));
            for (int k = 0; k < found.length; k++) {
                surveys.put(unknown.get(k), found[k]);
            }
        }
    }

    /** Returns a surveyed predictor, if it can be read. */
    Optional<DateColumn> predictor(int column) {
        return Optional.ofNullable(surveys.get(column))
                .filter(DateSurvey::isReadable)
                .map(survey -> survey.column(source.names().get(column), false));
    }

    /** Returns the column that orders the rows. Unless it was surveyed, it holds plain numbers. */
    DateColumn time(int column) {
        String name = source.names().get(column);
        return Optional.ofNullable(surveys.get(column))
                .map(survey -> survey.column(name, true))
                .orElseGet(() -> new DateColumn(name, DateForm.NUMBERS, List.of(DatePart.TREND)));
    }
}
