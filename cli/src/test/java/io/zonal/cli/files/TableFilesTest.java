package io.zonal.cli.files;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.data.Reducer;
import io.zonal.api.data.Table;
import io.zonal.testkit.TestCore;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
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

    private Table read(String name, byte[] content) throws IOException {
        return TableFiles.read(Files.write(folder.resolve(name), content), Optional.empty());
    }

    private Table read(String text) throws IOException {
        return read("table.csv", text.getBytes(StandardCharsets.UTF_8));
    }

    private static double[][] rows(Table table) {
        int width = table.features().size() + 1;
        double[] cells = table.blocks(TestCore.get().storage())
                .accumulate(Reducer.summing(1 + 9 * width, (sums, block, kernels) -> {
                    sums[0] = block.rows();
                    for (int k = 0; k < block.rows() * width; k++) {
                        sums[1 + k] = (k % width < width - 1 ? block.column(k % width) : block.labels())[k / width];
                    }
                }));
        return Matrix.of((int) cells[0], width, (i, j) -> cells[1 + i * width + j])
                .toArray();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a,b,y\n1.5,-2,3\n4,5.25,6\n7,8,9e2",
                "# a,b,y\n1.5,-2,3\n4,5.25,6\n7,8,9e2",
                "\"a\" \"b\" \"y\"\n\"1\" 1.5 -2 3\n\"2\" 4 5.25 6\n\"3\" 7 8 900\n",
                "a,b,y\n1.5,-2,3,\n4,5.25,6,\n7,8,900,\n",
                "\ufeffa,b,y\r\n1.5,-2,3\r\n\r\n4,5.25,6\r\n7,8,900\r\n,,\r\n",
                "a;b;y\n1,5;-2;3\n4;5,25;6\n7;8;900\n",
                "a\tb\ty\t\n1.5\t-2\t3\t\n4\t5.25\t6\t\n7\t8\t900\t\n",
                "   a     b    y\n 1.5    -2    3\n   4  5.25    6\n   7     8  900\n",
                "Trial 4, spring\n\n\"a\", \"b\", \"y\"\n1.5, -2, 3\n4, 5.25, 6\n7, 8, 900\n",
                "\"\",\"a\",\"b\",\"y\"\n\"p\",1.5,-2,3\n\"q\",4,5.25,6\n\"r\",7,8,900\n",
                "a,b,y\n1.5,-2,3\n1,NA,2\n4,5.25,6\n1,2,\n7,8,900\n",
            })
    void waysOfSavingATableReadAlike(String text) throws IOException {
        Table table = read(text);
        assertThat(table.features()).containsExactly("a", "b");
        assertThat(table.target()).isEqualTo("y");
        assertThat(rows(table)).isDeepEqualTo(ROWS);
    }

    @Test
    void missingValuesAreCounted() throws IOException {
        assertThat(read("a,y\n1,2\nNA,3\n4,\n5,6\n").warnings())
                .containsExactly("dropped 2 of 4 rows for missing values (1 in 'a', 1 in 'y')");
    }

    @Test
    void anyColumnCanBeTheTarget() throws IOException {
        Path file = Files.writeString(folder.resolve("t.csv"), "y,a,b\n3,1.5,-2\n6,4,5.25\n900,7,8\n");
        assertThat(rows(TableFiles.read(file, Optional.of("y")))).isDeepEqualTo(ROWS);
        assertThatThrownBy(() -> TableFiles.read(file, Optional.of("z")))
                .hasMessageContaining("the columns are y, a, b");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a,y/1,2/3,4,5/6,7   | line 3 has 3 cells
            a,b,y/1,2,3/4,5/6,7,8 | line 3 has 2 cells
            a,y/1,2/1d,4        | line 3, column 'a': '1d' is not a number
            a,y/1,2/3,-Inf      | line 3, column 'y': '-Inf' is not a finite number
            a,y/1,2/3,1e400     | beyond the limit
            a,y/1.5,2/"1,200",4 | no thousands separators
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

    private static byte[] npy(String type, boolean columnMajor, String shape, ByteBuffer data) {
        String header = "{'descr': '%s', 'fortran_order': %s, 'shape': %s, }\n"
                .formatted(type, columnMajor ? "True" : "False", shape);
        return ByteBuffer.allocate(10 + header.length() + data.position())
                .put(("\u0093NUMPY\1\0" + (char) header.length() + "\0" + header).getBytes(StandardCharsets.ISO_8859_1))
                .put(data.duplicate().flip())
                .array();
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
            value = {"<f8; (999999999999, 9); cut short", "<f8; (2,); two dimensions", "|O; (1, 2); must hold float32"})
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
        assertThat(read("a;y\n950;1\n" + cell + ";2\n").warnings())
                .singleElement()
                .asString()
                .contains("column 'a'", cell, "thousands");
        assertThat(read("a;y\n950;1\n" + cell + ";2\n" + cell + "5;3\n").warnings())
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
        Table table = read(text);
        assertThat(table.classes()).containsExactly("None", "some");
        assertThat(rows(table)).isDeepEqualTo(new double[][] {{1, 1}, {2, 0}, {4, 1}});
    }

    @Test
    void neitherIdentifiersNorBadNumbersAreClasses() {
        assertThatThrownBy(() ->
                        read(IntStream.range(0, 99).mapToObj(i -> i + ",id" + i).collect(joining("\n"))))
                .hasMessageContaining("too many for classes");
        assertThatThrownBy(() -> read("a,y\n1,5%\n2,6%\n")).hasMessageContaining("'5%' is not a number");
    }
}
