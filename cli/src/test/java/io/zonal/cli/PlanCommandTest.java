package io.zonal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PlanCommandTest {
    @Test
    void theSpectrumMatchesTheReference() throws IOException {
        Map<String, JsonNode> spectra = new HashMap<>();
        List<String> lines = Files.readAllLines(Shared.file("reference/sign-pattern-spectrum.csv"));
        for (String line : lines.subList(1, lines.size())) {
            String[] cells = line.split(",", -1);
            String command = "plan --json --link sign-pattern:k=" + cells[0] + " --dim " + cells[1] + " --inputs "
                    + (cells[2].equals("hidden") ? "normalized" : "gaussian");
            JsonNode spectrum = spectra.computeIfAbsent(
                    command,
                    text -> Run.of((Object[]) text.split(" ", -1)).json().get("spectrum"));
            double expected = Double.parseDouble(cells[4]);
            assertThat(spectrum.get(Integer.parseInt(cells[3]) - 1)
                            .get("energy")
                            .asDouble())
                    .as(line)
                    .isCloseTo(expected, within(1e-4 * expected));
        }
        assertThat(spectra).hasSize(40);
    }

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

    @Test
    void aFormulaIsQuotedForTheShell() {
        assertThat(Run.of("plan", "--link", "formula:y=g*(g>0)", "--dim", 9).out())
                .contains("--link 'formula:y=g*(g>0)' ", "up to constants");
    }
}
