package io.zonal.tables.dates;

import static org.assertj.core.api.Assertions.assertThat;

import io.zonal.tables.Columns;
import io.zonal.tables.source.MissingCodes;
import io.zonal.tables.source.Sheet;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DateSurveyTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            yyyy-MM-dd       | P1D   | 10  | UNAMBIGUOUS | [TREND]
            yyyy-MM-dd       | P1D   | 365 | UNAMBIGUOUS | [TREND, WEEKDAY]
            dd.MM.yyyy       | P1D   | 500 | DAY_FIRST   | [TREND, SEASON, WEEKDAY]
            M/d/yyyy         | P7D   | 99  | MONTH_FIRST | [TREND, SEASON]
            M/d/yyyy         | P1M   | 30  | MONTH_FIRST | [TREND, SEASON]
            d/M/yyyy         | P1M   | 30  | DAY_FIRST   | [TREND, SEASON]
            yyyy-MM-dd       | P1Y   | 30  | UNAMBIGUOUS | [TREND]
            yyyy-MM-dd HH:mm | PT1H  | 99  | UNAMBIGUOUS | [TREND, HOUR]
            yyyy-MM-dd HH:mm | PT1M  | 99  | UNAMBIGUOUS | [TREND]
            HH:mm            | PT1H  | 99  | UNAMBIGUOUS | [HOUR]
            """)
    void theSpanAndTheGrainDecideTheParts(String pattern, String step, int count, DateForm form, String parts) {
        String[] cells = Stream.concat(
                        Stream.of("pending", "", "9999-12-31"),
                        Stream.iterate(
                                        LocalDateTime.of(2020, 1, 1, 0, 0),
                                        time -> time.plus(
                                                step.contains("T") ? Duration.parse(step) : Period.parse(step)))
                                .limit(count)
                                .map(DateTimeFormatter.ofPattern(pattern)::format))
                .toArray(String[]::new);
        DateColumn column = Sheet.of(Columns.builder().text("at", cells).build())
                .accumulate(new DateSurvey.OfColumns(List.of(0), MissingCodes.NONE))[0]
                .column("at", false);

        assertThat(column.form()).isEqualTo(form);
        assertThat(column.parts()).hasToString(parts);
    }
}
