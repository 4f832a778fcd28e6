package io.zonal.formats;

import static io.zonal.formats.Fixtures.npy;
import static io.zonal.formats.Fixtures.predictors;
import static io.zonal.formats.Fixtures.rows;
import static io.zonal.formats.Fixtures.warnings;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.zonal.api.BadInputException;
import io.zonal.api.Setting;
import io.zonal.formats.files.Limits;
import io.zonal.tables.ColumnSummary;
import io.zonal.tables.Roles;
import io.zonal.tables.TrainingData;
import io.zonal.tables.reading.TypedColumn;
import io.zonal.tables.reading.TypedTable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableFilesTest {
    private static final double[][] ROWS = {{1.5, -2, 3}, {4, 5.25, 6}, {7, 8, 900}};

    @TempDir
    Path folder;

    private TableFile file(String name, byte[] content) throws IOException {
        return TableFile.of(Files.write(folder.resolve(name), content));
    }

    private TableFile file(String text) throws IOException {
        return file("table.csv", text.getBytes(StandardCharsets.UTF_8));
    }

    private static TrainingData read(TableFile file) {
        return file.read(Roles.defaults());
    }

    private TrainingData read(String name, byte[] content) throws IOException {
        return read(file(name, content));
    }

    private TrainingData read(String text) throws IOException {
        return read(file(text));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a,b,y\n1.5,-2,3\n4,5.25,6\n7,8,9e2",
                "# a,b,y\n1.5,-2,3\n4,5.25,6\n7,8,9e2",
                "\"a\" \"b\" \"y\"\n\"1\" 1.5 -2 3\n\"2\" 4 5.25 6\n\"3\" 7 8 900\n",
                "a,b,y\n1.5,-2,3,\n4,5.25,6,\n7,8,900,\n",
                "\ufeffa,b,y\r\n1.5,-2,3\r\n\r\n4,5.25,6\r\n7,8,900\r\n,,\r\n",
                "a,b,y\n1.5,\u22122,3\n4,5.25,6\n7,8,9e2",
                "a;b;y\n1,5;-2;3\n4;5,25;6\n7;8;900\n",
                "a\tb\ty\t\n1.5\t-2\t3\t\n4\t5.25\t6\t\n7\t8\t900\t\n",
                "   a     b    y\n 1.5    -2    3\n   4  5.25    6\n   7     8  900\n",
                "Trial 4, spring\n\n\"a\", \"b\", \"y\"\n1.5, -2, 3\n4, 5.25, 6\n7, 8, 900\n",
                "\"\",\"a\",\"b\",\"y\"\n\"p\",1.5,-2,3\n\"q\",4,5.25,6\n\"r\",7,8,900\n",
                "a,b,y\n1.5,-2,3\n1,NA,NA\n4,5.25,6\n1,2,\n7,8,900\n",
            })
    void waysOfSavingATableReadAlike(String text) throws IOException {
        TrainingData table = read(text);
        assertThat(predictors(table)).containsExactly("a", "b");
        assertThat(TypedTable.of(table).first().target().name()).isEqualTo("y");
        assertThat(rows(table)).isDeepEqualTo(ROWS);
    }

    @Test
    void missingValuesAreCounted() throws IOException {
        TrainingData data = read("a,y\n1,2\nNA,3\n4,\n5,6\n");

        assertThat(TypedTable.of(data).first().stored().gaps()).containsExactly(1L, 1L);
        assertThat(Arrays.deepToString(rows(data))).isEqualTo("[[1.0, 2.0], [NaN, 3.0], [5.0, 6.0]]");
    }

    @Test
    void anyColumnCanBeTheTarget() throws IOException {
        Path file = Files.writeString(folder.resolve("t.csv"), "y,a,b\n3,1.5,-2\n6,4,5.25\n900,7,8\n");
        assertThat(rows(TableFile.of(file).read(Roles.defaults().withTarget("y"))))
                .isDeepEqualTo(ROWS);
        assertThatThrownBy(() -> TableFile.of(file).read(Roles.defaults().withTarget("z")))
                .hasMessageContaining("the columns are y, a, b");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a,y/1,2/3,4,5/6,7   | line 3 has 3 cells
            a,b,y/1,2,3/4,5/6,7,8 | line 3 has 2 cells
            a,y/1,2/1d,4        | line 3, column 'a': '1d' is not a number
            a,y/1,2/3,-Inf      | line 3, column 'y': '-Inf' is not a finite number
            a,y/1,2/3,1e400     | beyond the limit
            a,y/1.5,2/2.5,3/"1,2",4 | line 4, column 'a': '1,2' is not a number with the decimal mark '.'
            a,a/1,2             | names two columns 'a'
            a,y                 | no data rows
            a/1/2               | only one column
            ``                  | the file is empty
            """)
    void aFaultIsNamedAndLocated(String lines, String message) {
        assertThatThrownBy(() -> read(lines.replace('/', '\n')))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("table.csv", message);
    }

    @Test
    void arraysAreReadInEitherOrderAndType() throws IOException {
        ByteBuffer floats = ByteBuffer.allocate(36).order(ByteOrder.LITTLE_ENDIAN);
        IntStream.range(0, 9).forEach(k -> floats.putFloat((float) ROWS[k % 3][k / 3]));
        assertThat(rows(read("f.npy", npy("<f4", true, "(3, 3)", floats)))).isDeepEqualTo(ROWS);
        ByteBuffer shorts = ByteBuffer.allocate(4).putShort((short) -2).putShort((short) 300);
        assertThat(rows(read("i.npy", npy(">i2", false, "(1, 2)", shorts)))).isDeepEqualTo(new double[][] {{-2, 300}});
        assertThat(rows(read("u.npy", npy(">u2", false, "(1, 2)", shorts))))
                .isDeepEqualTo(new double[][] {{65534, 300}});
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "<f8; (999999999999, 9); cut short",
                "<f8; (1, 1, 2); rows and columns",
                "|O; (1, 2); must hold floats"
            })
    void aBadArrayIsRefused(String type, String shape, String message) {
        assertThatThrownBy(() -> read(
                        "bad.npy",
                        npy(
                                type,
                                false,
                                shape,
                                ByteBuffer.allocate(16).putLong(0).putLong(0))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.160", "1,160"})
    void aMarkThatMayGroupThousandsIsPointedOut(String cell) throws IOException {
        assertThat(warnings(read("a;y\n950;1\n" + cell + ";2\n")))
                .singleElement()
                .asString()
                .contains("column 'a'", cell, "thousands");
        assertThat(warnings(read("a;y\n950;1\n" + cell + ";2\n" + cell + "5;3\n")))
                .isEmpty();
    }

    @Test
    void aColumnThatStartsEmptyIsNotLost() {
        assertThatThrownBy(() -> read("1,,2\n".repeat(300) + "1,5,2\n"))
                .hasMessageContaining("line 301 has a value in column 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a,y\n1,some\n2,None\n3,NA\n4,some\n", "1,some\n2,None\n3,\n4,some\n"})
    void aTextTargetIsCodedInTheOrderOfItsNames(String text) throws IOException {
        TrainingData table = read(text);
        assertThat(TypedTable.of(table).first().target().levels()).containsExactly("None", "some");
        assertThat(rows(table)).isDeepEqualTo(new double[][] {{1, 1}, {2, 0}, {4, 1}});
    }

    @Test
    void neitherIdentifiersNorBadNumbersAreClasses() {
        assertThatThrownBy(() ->
                        read(IntStream.range(0, 99).mapToObj(i -> i + ",id" + i).collect(joining("\n"))))
                .hasMessageContaining("too many for classes");
        assertThatThrownBy(() -> read("a,y\n1,5%\n2,0.06\n")).hasMessageContaining("'5%' is not a number");
    }

    /** NumPy and openpyxl wrote the files. The workbook has a title, a column of dates, and a second sheet. */
    @ParameterizedTest
    @ValueSource(strings = {"apart.npz", "together.npz", "book.xlsx"})
    void archivesReadAlike(String name) throws IOException {
        double[][] rows = rows(read(name, Fixtures.resource(name)));

        // A workbook begins with a date.
        assertThat(Arrays.stream(rows)
                        .map(row -> Arrays.copyOfRange(row, row.length - 3, row.length))
                        .toArray(double[][]::new))
                .isDeepEqualTo(ROWS);
    }

    @Test
    void aWorkbookSaysWhatWasLeftOut() throws IOException {
        byte[] book = Fixtures.resource("book.xlsx");
        TableFile file = file("b.xlsx", book);

        assertThat(warnings(read(file))).anyMatch(warning -> warning.contains("only the sheet 'trial'"));
        assertThat(TypedTable.of(read(file)).first().columns())
                .extracting(TypedColumn::name, TypedColumn::role)
                .contains(tuple("day", ColumnSummary.Role.DATE));
        assertThat(predictors(read(file.withSheet("other")))).containsExactly("p");
        assertThatThrownBy(() -> read(file.withSheet("othre"))).hasMessageContaining("did you mean 'other'");
        assertThatThrownBy(() -> read(file.withEncoding(StandardCharsets.UTF_8)))
                .hasMessageContaining("does not apply to a workbook");
    }

    @Test
    void gzipIsKnownByItsContent() throws IOException {
        byte[] packed = Fixtures.gzip("a,b,y\n1.5,-2,3\n4,5.25,6\n7,8,9e2".getBytes(StandardCharsets.UTF_8), 1);
        assertThat(rows(read("table", packed))).isDeepEqualTo(ROWS);
        assertThatThrownBy(() -> read("table", Arrays.copyOf(packed, packed.length - 9)))
                .hasMessageContaining("cut short");
    }

    @Test
    void bytesThatDoNotDecodePointToTheEncoding() throws IOException {
        String text = "gr\u00f6\u00dfe,y\n1,2\n";
        TableFile latin = file("t.csv", text.getBytes(StandardCharsets.ISO_8859_1));

        assertThatThrownBy(() -> read(latin))
                .hasMessageNotContaining("--")
                .isInstanceOfSatisfying(
                        BadInputException.class,
                        fault -> assertThat(fault.setting()).contains(Setting.ENCODING));
        assertThat(predictors(read(latin.withEncoding(Charset.forName("windows-1252")))))
                .containsExactly("gr\u00f6\u00dfe");
        assertThat(predictors(read("t.csv", text.getBytes(StandardCharsets.UTF_16))))
                .containsExactly("gr\u00f6\u00dfe");
    }

    @Test
    void settingsOverrideEachGuess() throws IOException {
        assertThat(rows(read(file("9:9\n400:500\n1,250:2\n")
                        .withSeparator(':')
                        .withDecimalMark(',')
                        .withLinesAbove(1)
                        .withHeader(true))))
                .isDeepEqualTo(new double[][] {{1.25, 2}});
        assertThat(rows(read(file("0,1,2\n3,4,5\n").withHeader(false))))
                .isDeepEqualTo(new double[][] {{0, 1, 2}, {3, 4, 5}});
    }

    @Test
    void inputPastALimitIsRefused() {
        assertThatThrownBy(() -> read("1,".repeat(Limits.COLUMNS) + "1\n"))
                .hasMessageContaining("limit of 100000 columns");
        assertThatThrownBy(() -> read("a,y\n1,2\n" + "7".repeat(Limits.CELL_LENGTH + 1) + ",1\n"))
                .hasMessageContaining("limit of 100000 characters");
        assertThatThrownBy(() -> read("bomb.gz", Fixtures.gzip(new byte[1 << 24], 17)))
                .hasMessageContaining("unpacks to more than");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "npy"})
    void aFileThatIsCutWhileItIsReadIsRefused(String kind) throws IOException {
        int rows = 200_000;
        byte[] content = kind.equals("csv")
                ? "1,2\n".repeat(rows).getBytes(StandardCharsets.UTF_8)
                : npy(
                        "|u1",
                        false,
                        "(" + rows + ", 2)",
                        ByteBuffer.allocate(2 * rows).position(2 * rows));
        Path file = Files.write(folder.resolve("rows." + kind), content);
        assertThatThrownBy(() -> TableFile.of(file).apply(columns -> {
                    assertThatCode(() -> Files.write(file, Arrays.copyOf(content, content.length / 2)))
                            .doesNotThrowAnyException();
                    return TrainingData.of(columns, Roles.defaults());
                }))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("became shorter while it was read");
    }
}
