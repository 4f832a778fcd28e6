package io.zonal.tables.reading;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BoundedCountsTest {
    @ParameterizedTest
    @CsvSource({"1, 0", "4000, 0", "200000, 0.06"})
    void differentValuesAreCounted(int distinct, double error) {
        DistinctCount first = new DistinctCount();
        DistinctCount second = new DistinctCount();
        for (int i = 0; i < distinct; i++) {
            first.add("id" + i / 2);
            second.add("id" + i);
        }
        first.merge(second);

        assertThat(first.estimate()).isCloseTo(distinct, within(error * distinct));
        assertThat(first.mayReach(distinct)).isTrue();
        assertThat(first.mayReach(distinct + distinct / 5 + 1)).isFalse();
    }

    @Property(tries = 10, seed = "1")
    void everyFrequentValueIsKeptInAnyOrderAndSplit(@ForAll Random random) {
        List<String> common = IntStream.range(0, 40).mapToObj(k -> "common" + k).toList();
        List<String> cells = IntStream.range(0, 60_000)
                .mapToObj(i -> i < 40 * 7 ? common.get(i % 40) : "rare" + i)
                .collect(Collectors.toList());
        Collections.shuffle(cells.subList(random.nextInt(280), cells.size()), random);
        int split = random.nextInt(cells.size());
        FrequentValues first = new FrequentValues();
        FrequentValues second = new FrequentValues();
        cells.subList(0, split).forEach(first::add);
        cells.subList(split, cells.size()).forEach(second::add);
        first.merge(second);

        assertThat(first.values()).containsAll(common).hasSizeLessThanOrEqualTo(2 * TypedColumn.MOST_LEVELS);
    }
}
