package io.zonal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The classical estimators against R's dr. */
class ReferenceFitsTest {
    private static final Map<String, String> SPECS = Map.of(
            "sir_dr.slices", "sir",
            "sir_8_dr.slices", "sir:slices=8",
            "save_dr.slices", "save",
            "save_8_dr.slices", "save:slices=8",
            "phdy", "phd:response=label",
            "phdres", "phd:response=residual");

    @ParameterizedTest
    @ValueSource(strings = {"ais-log", "banknote-numeric", "concrete"})
    void matchesR(String table) {
        List<JsonNode> fits = JsonMapper.shared()
                .readTree(Shared.file("reference/" + table + ".dr.json"))
                .get("fits")
                .valueStream()
                .filter(fit -> SPECS.containsKey(fit.get("id").asString()))
                .toList();
        assertThat(fits).hasSizeGreaterThanOrEqualTo(4);
        for (JsonNode expected : fits) {
            String spec = SPECS.get(expected.get("id").asString());
            double[] values = Run.numbers(expected.get("eigenvalues"));
            int rank = (int) Arrays.stream(values)
                    .filter(value -> Math.abs(value) > 1e-9)
                    .limit(4)
                    .count();
            JsonNode actual = Run.of(
                            "fit", Shared.file("data/" + table + ".csv"), "--estimator", spec, "--rank", rank, "--json")
                    .json();
            assertThat(Run.numbers(actual.get("eigenvalues")))
                    .as(spec)
                    .containsExactly(values, within(1e-4 * Math.abs(values[0])));
            assertThat(Run.numbers(actual.get("sliceSizes")))
                    .as(spec)
                    .containsExactly(Run.numbers(expected.path("slice_sizes")));
            for (int k = 0; k < rank; k++) {
                assertThat(Math.abs(Vectors.dot(
                                Run.numbers(actual.get("directions").get(k)),
                                Run.numbers(expected.get("directions").get(k)))))
                        .as(spec)
                        .isGreaterThan(0.9999);
                JsonNode test = actual.get("tests").get(k);
                JsonNode reference = expected.get("tests").get(k);
                assertThat(test.get("statistic").asDouble())
                        .as(spec)
                        .isCloseTo(
                                reference.get("stat").asDouble(),
                                within(1e-4 * expected.at("/tests/0/stat").asDouble()));
                assertThat(test.get("df").asLong())
                        .isEqualTo(reference.get("df").asLong());
                if (test.get("permutations").asInt() == 0) {
                    assertThat(test.get("pValue").asDouble())
                            .isCloseTo(reference.get("p").asDouble(), within(1e-6));
                }
            }
        }
    }

    @Test
    void aTextTargetGivesTheDirectionOfItsCodes() {
        assertThat(Run.of("fit", Shared.file("data/banknote.csv"), "--estimator", "sir", "--json")
                        .direction())
                .containsExactly(
                        Run.of("fit", Shared.file("data/banknote-numeric.csv"), "--estimator", "sir", "--json")
                                .direction(),
                        within(1e-9));
        Run.of("fit", Shared.file("inputs/binary.csv"), "--estimator", "sir", "--rank", 2)
                .assertRefused("2 usable classes", "at most rank 1");
    }
}
