package io.zonal.tables.dates;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MomentTest {

    /** The seconds are those of GNU date. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2024-03-15 | 1710460800
            20240315 | 1710460800
            45366 | 1710460800
            1710510330000 | 1710510330
            2024/3/15 | 1710460800
            15.03.2024 | 1710460800
            15/3/24 | 1710460800
            15 Mar 2024 | 1710460800
            15-Mar-24 | 1710460800
            March 15, 2024 | 1710460800
            2024-03 | 1709251200
            03/2024 | 1709251200
            Mar 2024 | 1709251200
            2024Q2 | 1711929600
            2024-03-15T13:45:30Z | 1710510330
            2024-03-15 1:45:30 PM | 1710510330
            2024-03-15 15:45:30+02:00 | 1710510330
            12:30 am | 1800
            """)
    void readsTheUsualSpellings(String cell, double seconds) {
        assertThat(Moment.of(cell, DateForm.DAY_FIRST).map(Moment::seconds)).hasValue(seconds);
    }

    @ParameterizedTest
    @ValueSource(strings = {"spring", "2024-13-01", "30.02.2024", "week 12"})
    void readsNothingElse(String cell) {
        assertThat(Moment.of(cell, DateForm.DAY_FIRST)).isEmpty();
    }
}
