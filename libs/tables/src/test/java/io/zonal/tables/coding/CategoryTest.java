package io.zonal.tables.coding;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CategoryTest {
    @Test
    void aLevelIsFoundHoweverProgramsSpellIt() {
        Category category = new Category("c", List.of("1", "10", "1.1", "north"));
        assertThat(Stream.of("1.0", "10.00", "1.0E1", "1.100000023841858", "010", "100", "yes")
                        .map(category::indexOf))
                .containsExactly(0, 1, 1, 2, -1, -1, -1);
        assertThat(Stream.of("yes", "0", "maybe").map(new Category("c", List.of("FALSE", "TRUE"))::indexOf))
                .containsExactly(1, 0, -1);
    }
}
