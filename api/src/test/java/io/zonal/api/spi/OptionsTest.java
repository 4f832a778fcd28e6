package io.zonal.api.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zonal.api.BadInputException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
    private enum Side {
        FAR_LEFT,
        RIGHT
    }

    private static final Option<Integer> K = Option.integer("k", "a count", 3, 1, 12);
    private static final Option<Double> NOISE = Option.real("noise", "a level", 0, 0, 10);
    private static final Option<Optional<Side>> SIDE =
            Option.choice("side", "a side", Side.RIGHT).orAuto();

    private static final class Toy implements Plugin<String> {
        @Override
        public String name() {
            return "toy";
        }

        @Override
        public String summary() {
            return "shows its options";
        }

        @Override
        public List<Option<?>> options() {
            return List.of(K, NOISE, SIDE);
        }

        @Override
        public String create(Options options) {
            return options.get(K) + " " + options.get(NOISE) + " "
                    + options.get(SIDE).map(Side::name).orElse("-");
        }
    }

    private static String create(String spec) {
        return new Toy().create(Options.of(new Toy(), Spec.parse(spec)));
    }

    @Test
    void readsValuesAndDefaults() {
        assertThat(create("toy")).isEqualTo("3 0.0 -");
        assertThat(create("toy: k=5, noise=1e-1 ,side=far-left")).isEqualTo("5 0.1 FAR_LEFT");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            toy:n=1           | 'toy' has no option 'n'; its options are k, noise, side
            toy:k=13          | must be a whole number from 1 to 12, not '13'
            toy:k=99999999999 | must be a whole number from 1 to 12
            toy:noise=NaN     | must be a number from 0 to 10, not 'NaN'
            toy:noise=1d      | not '1d'
            toy:side=up       | must be auto or far-left or right
            toy:k             | expected key=value but found 'k'
            toy:k=1,k=2       | 'k' is set twice
            toy:k=(1,2)       | not '(1,2)'
            """)
    void namesWhatIsWrong(String spec, String message) {
        assertThatThrownBy(() -> create(spec))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }
}
