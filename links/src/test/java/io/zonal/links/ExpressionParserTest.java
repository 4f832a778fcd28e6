package io.zonal.links;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.zonal.api.BadInputException;
import io.zonal.testkit.TestCore;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionParserTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 + 2*g - 6/3/2          | 4    | 1
            -g^2                     | -4   | 1
            2^-1 + 2**3^2            | 512.5 | 1
            max(g1, g2) * sign(-r)   | -3   | 2
            (g3 < g + 1) + (d > 1e2) | 1    | 3
            relu(cos(pi)) + eps      | 0.25 | 1
            """)
    void followsTheUsualRules(String text, double value, int rank) {
        ParsedFormula expression = ExpressionParser.parse(text);
        assertThat(expression.at(new double[] {2, 3, -1}, 5, 10, 0.25)).isEqualTo(value);
        assertThat(expression.rank()).isEqualTo(rank);
        assertThat(expression.isRandom()).isEqualTo(text.contains("eps"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            2 g     | expected an operator but found 'g' at character 3
            (g      | expected ')' at the end
            max(g)  | expected ','
            g7      | no name 'g7'
            g * $   | expected a number, a name or '(' but found '$'
            """)
    void aMistakeIsLocated(String text, String message) {
        assertThatThrownBy(() -> ExpressionParser.parse(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void nestingAndLengthAreLimited() {
        assertThat(ExpressionParser.parse("(".repeat(32) + "g" + ")".repeat(32)).rank())
                .isEqualTo(1);
        for (String deep :
                List.of("(".repeat(33) + "g" + ")".repeat(33), "-".repeat(40) + "g", "g^".repeat(40) + "g")) {
            assertThatThrownBy(() -> ExpressionParser.parse(deep)).hasMessageContaining("32 deep");
        }
        assertThatThrownBy(() -> TestCore.create(new FormulaLink(), "formula:y=" + "g+".repeat(250) + "g"))
                .hasMessageContaining("500 characters");
    }

    @Property(tries = 2000, seed = "1")
    void aMutatedFormulaGivesAValueOrAClearError(
            @ForAll @IntRange(max = 23) int at, @ForAll @IntRange(max = 200) int character) {
        StringBuilder text = new StringBuilder("max(g1,.5e1)^-sin(r/2)<3");
        text.setCharAt(at, (char) character);
        try {
            ParsedFormula expression = ExpressionParser.parse(text.toString());
            assertThatCode(() -> expression.at(new double[expression.rank()], 1, 2, 0))
                    .doesNotThrowAnyException();
        } catch (BadInputException refusal) {
            assertThat(refusal).hasMessageContaining("formula");
        }
    }

    @Property(tries = 3000, seed = "2")
    void anyTextGivesAFormulaOrARefusal(@ForAll Random random, @ForAll @StringLength(max = 2) String stray) {
        List<String> tokens = List.of(
                "g", "g2", "g0", "r", "eps", "1", ".", "e", "1e999", "+", "-", "*", "^", "<", "(", ")", ",", " ", "max",
                "sin", stray);
        String text = random.ints(random.nextInt(9), 0, tokens.size())
                .mapToObj(tokens::get)
                .collect(joining());

        Throwable fault = catchThrowable(() -> ExpressionParser.parse(text).at(new double[6], 1, 2, 0));

        assertThat(Optional.ofNullable(fault).stream()).allMatch(BadInputException.class::isInstance);
    }
}
