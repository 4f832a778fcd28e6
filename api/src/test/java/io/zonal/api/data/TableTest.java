package io.zonal.api.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zonal.api.BadInputException;
import org.junit.jupiter.api.Test;

class TableTest {
    @Test
    void countsTheRowsThatItDrops() {
        Table table =
                Table.of(new double[][] {{1, Double.NaN}, {2, 3}, {4, 5}}, new double[] {Double.NaN, Double.NaN, 1});
        assertThat(table.warnings()).containsExactly("dropped 2 of 3 rows for missing values (1 in 'x2', 2 in 'y')");
    }

    @Test
    void refusesArraysThatMakeNoTable() {
        assertRefused(new double[][] {{1}, {2}}, new double[] {1}, "x has 2 rows, but y has 1");
        assertRefused(new double[][] {{1, 2}, {2}}, new double[] {1, 2}, "row 2 has 1 predictors, not 2");
        assertRefused(new double[][] {{1}}, new double[] {Double.POSITIVE_INFINITY}, "row 1, column 'y': Infinity");
        assertRefused(new double[][] {{Double.NaN}}, new double[] {1}, "every row has a missing value");
    }

    private static void assertRefused(double[][] x, double[] y, String message) {
        assertThatThrownBy(() -> Table.of(x, y))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }
}
