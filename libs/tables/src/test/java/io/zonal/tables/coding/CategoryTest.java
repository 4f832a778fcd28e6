package io.zonal.tables.coding;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CategoryTest {
    @Test
    void aLevelIsFoundHoweverProgramsSpellIt() {
        Category category = new Category("c", List.of("1", "10", "TRUE", "north"));
        assertThat(Stream.of("1.0", "10.00", "True", "North", "100").map(category::indexOf))
                .containsExactly(0, 1, 2, -1, -1);
    }
}
