package io.zonal.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.runner.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The stages and models that a release saved give the numbers that the release gave. See docs/engineering/contributing.md. */
@Isolated("A JVM has one Spark context at a time.")
class ReleasedStagesIT {
    private static final Path STAGES = Path.of("src/test/resources/released").toAbsolutePath();
    private static final Path MODELS =
            Path.of("../cli/src/test/resources/released").toAbsolutePath().normalize();

    private static SparkSession spark;

    @BeforeAll
    static void start() {
        spark = SparkSession.builder().master("local[1]").appName("released").getOrCreate();
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    static Stream<Path> stages() throws IOException {
        return foldersWith(STAGES, "stage");
    }

    static Stream<Path> models() throws IOException {
        // A stage has one target.
        return foldersWith(MODELS, "model.json").filter(saved -> !saved.endsWith("targets"));
    }

    @ParameterizedTest
    @MethodSource("stages")
    void aStageScoresAsItDidAndSurvivesSaving(Path saved, @TempDir Path folder) throws IOException {
        ZonalModel stage = ZonalModel.read().load(saved.resolve("stage").toString());
        String copy = folder.resolve("stage").toString();
        stage.save(copy);
        Path rows = MODELS.resolve(saved.getFileName()).resolve("categories/rows.csv");

        for (ZonalModel each : List.of(stage, ZonalModel.read().load(copy))) {
            assertAsReleased(
                    scored(each, rows),
                    saved.resolve("scores.csv"),
                    row -> Stream.concat(entries(row, "indices"), prediction(row)));
        }
    }

    @ParameterizedTest
    @MethodSource("models")
    void aModelOfTheCommandLineScoresAsItDid(Path saved) throws IOException {
        Model model = Model.load(saved.resolve("model.json"));
        List<Row> rows = scored(ZonalModel.of(model), saved.resolve("rows.csv"));

        assertAsReleased(
                rows,
                saved.resolve("predict.csv"),
                row -> model.classes().isEmpty()
                        ? prediction(row)
                        : Stream.concat(prediction(row), entries(row, "probability")));
        if (Files.exists(saved.resolve("project.csv"))) {
            assertAsReleased(rows, saved.resolve("project.csv"), row -> entries(row, "indices"));
        }
    }

    private static List<Row> scored(ZonalModel stage, Path rows) {
        return stage.transform(spark.read()
                        .option("header", true)
                        .option("inferSchema", true)
                        .csv(rows.toString()))
                .collectAsList();
    }

    private static void assertAsReleased(List<Row> rows, Path released, Function<Row, Stream<Object>> cells)
            throws IOException {
        List<String> lines = Files.readAllLines(released);
        assertThat(rows)
                .isNotEmpty()
                .zipSatisfy(
                        lines.subList(1, lines.size()),
                        (row, line) -> assertThat(cells.apply(row).toList())
                                .zipSatisfy(List.of(line.split(",", -1)), ReleasedStagesIT::assertSameCell));
    }

    private static void assertSameCell(Object found, String expected) {
        if (found instanceof Double number) {
            assertThat(number).isCloseTo(Double.parseDouble(expected), within(1e-10));
        } else {
            assertThat(found).isEqualTo(expected);
        }
    }

    private static Stream<Object> prediction(Row row) {
        return Stream.of(row.get(row.fieldIndex("prediction")));
    }

    private static Stream<Object> entries(Row row, String column) {
        return Arrays.stream(row.<Vector>getAs(column).toArray()).mapToObj(Double::valueOf);
    }

    private static Stream<Path> foldersWith(Path root, String name) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            return files.filter(file -> file.endsWith(name)).map(Path::getParent).sorted().toList().stream();
        }
    }
}
