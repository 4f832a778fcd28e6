package io.zonal.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zonal.api.BadInputException;
import io.zonal.formats.TableFile;
import io.zonal.formats.files.Parquet;
import io.zonal.formats.files.RowSink;
import io.zonal.tables.Roles;
import io.zonal.tables.reading.TypedColumn;
import io.zonal.tables.reading.TypedRows;
import io.zonal.tables.reading.TypedTable;
import io.zonal.tables.source.Field;
import io.zonal.tables.source.Sheet;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The files were written by write_fixtures.py, whose formulas give the expected cells. */
class ParquetTest {
    private static final List<String> ROWS = IntStream.range(0, 200)
            .mapToObj(i -> (i % 7 == 3 ? "" : i % 4 == 0 ? "" + i / 4 : "" + i / 4.0) + "|"
                    + (i % 11 == 5 ? "" : List.of("north", "s\u00fcd", "east").get(i % 3)) + "|" + (i * i - 50))
            .toList();

    @TempDir
    Path folder;

    private static Path fixture(String name) {
        return Path.of("src/test/resources", name + ".parquet");
    }

    private static List<String> lines(Path file) {
        return TableFile.of(file).apply(columns -> {
            List<Field> fields = Sheet.of(columns).fields();
            List<String> lines = new ArrayList<>();
            Sheet.of(columns)
                    .forEach(row -> lines.add(IntStream.range(0, fields.size())
                            .mapToObj(j -> fields.get(j).type() == Field.Type.OTHER ? "?" : row.text(j))
                            .collect(Collectors.joining("|"))));
            return lines;
        });
    }

    private void place(String fixture, String name) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.copy(fixture(fixture), folder.resolve(name));
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "snappy", "gzip", "zstd", "lz4", "v2"})
    void everyCodecAndEncodingGivesTheSameCells(String name) {
        assertThat(lines(fixture(name))).isEqualTo(ROWS);
    }

    @Test
    void anUnknownCodecIsNamed() {
        assertThatThrownBy(() -> lines(fixture("brotli"))).hasMessageContaining("compressed with BROTLI");
    }

    @ParameterizedTest
    @ValueSource(strings = {"types", "old-types"})
    void eachTypeHasItsMeaning(String name) {
        assertThat(lines(fixture(name)))
                .containsExactly(
                        "?|?|-1.5|4000000000|9223372036854775809|-12.34|-12345678901234567890.125|true|2024-03-15"
                                + "|2024-03-15T12:30:01.5" + (name.equals("types") ? "" : "Z")
                                + "|2024-03-15T12:30:01.5Z|12:30:01.500",
                        "?|?||||||||||");
        List<Double> numbers = new ArrayList<>();
        TableFile.of(fixture(name)).apply(columns -> {
            Sheet.of(columns).forEach(row -> IntStream.range(2, 8).forEach(j -> numbers.add(row.number(j))));
            return numbers;
        });
        assertThat(numbers).startsWith(-1.5, 4e9, 0x1p63, -12.34, -1.2345678901234567e19, 1.0, Double.NaN);
    }

    @Test
    void theIndexOfPandasIsNeitherTargetNorPredictor() {
        TypedRows rows = TypedTable.of(TableFile.of(fixture("indexed")).read(Roles.defaults()))
                .first();
        assertThat(rows.target().name()).isEqualTo("y");
        assertThat(rows.columns().get(0).reason()).isEqualTo("holds row names");
    }

    @Test
    void whatArrowNotesIsRead() {
        assertThat(lines(fixture("marked")))
                .containsExactly("00000000-0000-0000-0000-0000000000ff|1.5|1.5|2024-03-15T21:30:01.5+09:00|1.1");
    }

    @Test
    void pandasMarksItsCategoriesAndEveryLevelOfItsIndex() {
        TypedRows rows = TypedTable.of(TableFile.of(fixture("framed")).read(Roles.defaults()))
                .first();

        assertThat(rows.target().name()).isEqualTo("y");
        assertThat(rows.predictors()).extracting(TypedColumn::name).containsExactly("a", "k");
        assertThat(rows.predictors().get(1).levels()).containsExactly("10", "20", "30");
    }

    @Test
    void partsComeInTheOrderOfTheirNumbersAndMayLackATypeOrAnExtension() throws IOException {
        place("gzip", "part.10");
        place("nulls", "part.9");

        assertThat(lines(folder))
                .isEqualTo(Stream.concat(Stream.of("0||-50"), ROWS.stream()).toList());
    }

    @Test
    void aFolderThatIsNamedByAValueAloneGivesAColumn() throws IOException {
        place("nulls", "north/part-0.parquet");
        place("nulls", "south/part-0.parquet");

        assertThat(lines(folder)).containsExactly("north|0||-50", "south|0||-50");
    }

    @Test
    void aFolderIsItsPartsWithTheValuesOfTheirFolders() throws IOException {
        place("zstd", "site=a%2Fb/part-0.parquet");
        place("gzip", "site=__HIVE_DEFAULT_PARTITION__/part-0.parquet");
        place("types", "site=a%2Fb/.part-0.parquet.crc");
        Files.createFile(folder.resolve("_SUCCESS"));
        assertThat(lines(folder))
                .isEqualTo(Stream.of("|", "a/b|")
                        .flatMap(site -> ROWS.stream().map(row -> site + row))
                        .toList());
        place("types", "site=c/part-0.parquet");
        assertThatThrownBy(() -> lines(folder)).hasMessageContainingAll("site=c", "its columns");
    }

    @Test
    void whatIsWrittenIsReadBackOverSeveralRowGroups() throws IOException {
        Path file = folder.resolve("out.parquet");
        List<List<String>> rows = IntStream.range(0, 3000)
                .mapToObj(i -> List.of(i % 5 == 0 ? "" : i + ".5", i % 3 == 0 ? "" : "=\u00e9".repeat(3000) + i))
                .toList();
        try (OutputStream out = Files.newOutputStream(file)) {
            RowSink sink = Parquet.find()
                    .create(out, List.of(new Field("n", Field.Type.NUMBER), new Field("t", Field.Type.TEXT)));
            rows.forEach(sink::add);
            sink.finish();
        }
        assertThat(lines(file))
                .isEqualTo(rows.stream().map(row -> String.join("|", row)).toList());
        assertThat(Part.allIn(file)
                        .get(0)
                        .<Integer>read((channel, footer) -> footer.groups().size()))
                .isEqualTo(2);
    }

    /** The pages of these files have checksums. */
    @ParameterizedTest
    @ValueSource(strings = {"none", "snappy", "zstd", "v2"})
    void aChangedOrCutFileGivesTheSameCellsOrARefusal(String name) throws IOException {
        byte[] whole = Files.readAllBytes(fixture(name));
        Path file = folder.resolve("damaged.parquet");
        RandomGenerator random = new SplittableRandom(1);
        int refused = 0;
        for (int trial = 0; trial < 300; trial++) {
            int at = random.nextInt(whole.length);
            byte[] bytes = trial % 10 == 0 ? Arrays.copyOf(whole, at) : whole.clone();
            if (at < bytes.length) {
                bytes[at] ^= (byte) (1 << random.nextInt(8));
            }
            try {
                assertThat(lines(Files.write(file, bytes))).as("byte " + at).isEqualTo(ROWS);
            } catch (BadInputException refusal) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(100);
    }
}
