package io.zonal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.zonal.api.Vectors;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

class CommandsTest {
    @TempDir
    Path folder;

    private Run simulate(Path file) {
        return Run.of(
                "simulate",
                "--link",
                "phase-retrieval:noise=0.1",
                "--dim",
                5,
                "--samples",
                900,
                "--seed",
                4,
                "--out",
                file,
                "--json");
    }

    @Tag("slow")
    @Test
    void aSimulationIsRecoveredAlikeFromBothFormats() {
        Path csv = folder.resolve("rows.csv");
        Path npy = folder.resolve("rows.npy");
        double[] truth = simulate(csv).direction();
        assertThat(simulate(npy).json()).isEqualTo(JsonMapper.shared().readTree(folder.resolve("rows.npy.truth.json")));
        Run fit = Run.of("fit", csv, "--json");
        assertThat(Math.abs(Vectors.dot(fit.direction(), truth))).isGreaterThan(0.98);
        assertThat(Run.of("fit", npy, "--json").direction()).isEqualTo(fit.direction());
        assertThat(fit.json().propertyNames())
                .contains(
                        "estimator",
                        "backend",
                        "rows",
                        "features",
                        "rank",
                        "directions",
                        "eigenvalues",
                        "warnings",
                        "seconds");
        assertThat(fit.json().at("/seconds/total").asDouble())
                .isGreaterThan(fit.json().at("/seconds/read").asDouble()
                        + fit.json().at("/seconds/fit").asDouble());
        assertThat(Run.of("fit", csv).out()).contains("Found 1 direction for y (the last column)", "900 rows", "x5");
    }

    @Tag("slow")
    @Test
    void theDemoSolvesWhatLowDegreesCannot() {
        double[] overlaps = Run.of("demo", "--json", "--report", folder.resolve("demo.html"))
                .json()
                .get("results")
                .valueStream()
                .mapToDouble(result -> result.get("overlap").asDouble())
                .toArray();
        assertThat(Arrays.stream(overlaps, 0, 3)).allMatch(overlap -> overlap < 0.6);
        assertThat(overlaps[3]).isGreaterThan(0.95);
    }

    @Test
    void pluginsAreListedAndExplained() {
        assertThat(Run.of("plugins").out()).contains("unfolding", "sign-pattern", "normalized", "learned", "Backend: ");
        assertThat(Run.of("plugins", "unfolding").out()).contains("degree=3", "from 3 to 12");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            fit absent.csv                                | cannot read absent.csv: no such file
            fit absent.csv --estimator sire               | there is no estimator 'sire'; the estimators are
            fit absent.csv --estimator spectral:order=2   | has no option 'order'; its options are degree
            fit absent.csv --estimator spectral:degree=3  | from 1 to 2, not '3'
            fit absent.csv --transform log                | there is no transformation 'log'
            fit absent.csv --rank 0                       | at least 1
            fit absent.csv --threads 0                    | threads must be from 1
            fit absent.csv --colour                       | --estimator, --rank
            fit absent.csv --plugins nowhere              | the plugin folder nowhere does not exist
            fit absent.csv --estimator boost              | 'boost' needs a start
            fit absent.csv --estimator linear+spectral    | 'spectral' cannot go on from another
            fit absent.csv --transform optimal            | only with a known link
            fit absent.csv --inputs sphere                | only with a known link
            fit absent.csv --link linear --dim 9          | give either a FILE
            plan --link parity --dim 3                    | the dimension must be from 4
            fit .                                         | a folder
            fit                                           | FILE
            fits                                          | the commands are demo, fit
            plugins nothing                               | the plugins are active-subspace, amp
            simulate --link linear --dim 1 --samples 9 --out a.csv | the dimension must be from 2
            simulate --link linear --dim 2 --samples 9 --out no/a.csv | its folder does not exist
            """)
    void aMistakeGetsOneLineAndExitTwo(String command, String message) {
        Run.of((Object[]) command.split(" ", -1)).assertRefused(message);
    }

    @Test
    void aFailedSimulationLeavesTheOldFileAlone() throws IOException {
        Path file = Files.writeString(folder.resolve("rows.csv"), "old");
        Files.createDirectory(folder.resolve("rows.csv.truth.json"));
        simulate(file).assertRefused("not an ordinary file");
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).hasSize(2);
    }

    @Test
    void namesFromAFileStayText() throws IOException {
        String name = "a\u001b[2J\"\\";
        Path file = Files.writeString(
                folder.resolve("names.csv"), "\"" + name.replace("\"", "\"\"") + "\",y\n1,2\n2,1\n3,5\n");
        assertThat(Run.of("fit", file, "--rank", 1).out()).contains("a [2J").doesNotContain("\u001b");
        assertThat(Run.of("fit", file, "--rank", 1, "--json")
                        .json()
                        .get("features")
                        .get(0)
                        .asString())
                .isEqualTo(name);
    }

    @Test
    void outputThatCannotBeWrittenIsAFailure() {
        PrintWriter closed = new PrintWriter(new StringWriter());
        closed.close();
        StringWriter err = new StringWriter();
        assertThat(Main.run(Platform.LOCAL, closed, new PrintWriter(err), "plugins"))
                .isEqualTo(2);
        assertThat(err.toString()).contains("cannot write to standard output");
    }
}
