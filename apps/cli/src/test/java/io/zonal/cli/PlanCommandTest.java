package io.zonal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.runner.Spectrum;
import io.zonal.runner.Zonal;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PlanCommandTest {
    @Test
    void theSpectrumMatchesTheReference() throws IOException {
        Map<List<String>, Spectrum> spectra = new HashMap<>();
        List<String> lines = Files.readAllLines(Shared.file("reference/sign-pattern-spectrum.csv"));
        try (Zonal zonal = Zonal.create()) {
            for (String line : lines.subList(1, lines.size())) {
                List<String> cells = List.of(line.split(",", -1));
                Spectrum spectrum = spectra.computeIfAbsent(
                        cells.subList(0, 3),
                        key -> zonal.plan(
                                        "sign-pattern:k=" + key.get(0),
                                        key.get(2).equals("hidden") ? "normalized" : "gaussian",
                                        Integer.parseInt(key.get(1)),
                                        0)
                                .spectrum());
                double expected = Double.parseDouble(cells.get(4));
                assertThat(spectrum.energy(Integer.parseInt(cells.get(3))))
                        .as(line)
                        .isCloseTo(expected, within(1e-4 * expected));
            }
        }
        assertThat(spectra).hasSize(40);
    }

    /** For a sign, {@code E[g | y]} has the mean square 2 / pi, which degree 1 approaches as d grows. */
    @Test
    void theJsonHoldsTheSpectrumAndTheLimits() {
        JsonNode plan =
                Run.of("plan", "--link", "sign", "--dim", 10_000, "--json").json();
        assertThat(plan.get("spectrum").get(0).get("degree").asInt()).isOne();
        assertThat(plan.get("spectrum").get(0).get("energy").asDouble()).isCloseTo(2 / Math.PI, within(1e-4));
        assertThat(plan.get("messagePassing").get("weakRecovery").asDouble()).isZero();
    }

    @Tag("slow")
    @Test
    void theRecommendedCommandRuns() {
        JsonNode plan = Run.of("plan", "--link", "sign-pattern:k=3", "--dim", 30, "--json")
                .json();
        assertThat(plan.propertyNames())
                .contains(
                        "sampleOptimalDegree",
                        "runtimeOptimalDegree",
                        "sampleBound",
                        "queryBound",
                        "generativeExponent",
                        "informationExponent");
        String command = plan.get("fewestSamples")
                .get("command")
                .asString()
                .replace("zonal fit FILE", "fit --json --dim 30 --samples 3000");
        assertThat(Run.of((Object[]) command.split(" ", -1))
                        .json()
                        .get("overlap")
                        .asDouble())
                .isGreaterThan(0.95);
    }

    @Tag("slow")
    @Test
    void aFormulaIsQuotedForTheShell() {
        assertThat(Run.of("plan", "--link", "formula:y=g*(g>0)", "--dim", 9).out())
                .contains("--link 'formula:y=g*(g>0)' ", "up to constants");
    }
}
