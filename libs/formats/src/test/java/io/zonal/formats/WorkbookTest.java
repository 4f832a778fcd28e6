package io.zonal.formats;

import static io.zonal.formats.Fixtures.predictors;
import static io.zonal.formats.Fixtures.rows;
import static io.zonal.formats.Fixtures.warnings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.BadInputException;
import io.zonal.tables.Roles;
import io.zonal.tables.TrainingData;
import io.zonal.tables.reading.TypedTable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Workbooks are written here as ECMA-376 describes them. The first sheet is only a chart. */
class WorkbookTest {
    private static final String NAMES = "<row r='1'>" + word("a") + word("b") + word("y") + "</row>";

    /** Styles 1 to 4: a Japanese date, elapsed hours, a Chinese date by its code, and a unit in quotes. */
    private static final String STYLES = """
            <styleSheet><numFmts><numFmt numFmtId='164' formatCode='[$-804]yyyy"\u5e74"m"\u6708"'/>
            <numFmt numFmtId='165' formatCode='0.0 "days"'/></numFmts>
            <cellStyleXfs><xf numFmtId='14'/></cellStyleXfs>
            <cellXfs><xf numFmtId='0'/><xf numFmtId='31'/><xf numFmtId='46'/><xf numFmtId='164'/><xf numFmtId='165'/></cellXfs></styleSheet>
            """;

    @TempDir
    Path folder;

    private static String word(String text) {
        return "<c t='inlineStr'><is><t>" + text + "</t></is></c>";
    }

    /** Gives each cell a row, followed by the row's number and its square. */
    private static String data(String... cells) {
        return IntStream.range(0, cells.length)
                .mapToObj(i -> "<row>" + cells[i] + "<c><v>" + i + "</v></c><c><v>" + i * i + "</v></c></row>")
                .collect(Collectors.joining("", "<sheetData>" + NAMES, "</sheetData>"));
    }

    private static String relation(String id, String type, String target) {
        return "<Relationship Id='" + id + "' Type='relationships/" + type + "' Target='" + target + "'/>";
    }

    private TrainingData read(String sheet, boolean hasStyles) throws IOException {
        return write(sheet, hasStyles).read(Roles.defaults());
    }

    private TableFile write(String sheet, boolean hasStyles) throws IOException {
        Map<String, String> members = new TreeMap<>(Map.of(
                "[Content_Types].xml",
                "<Types/>",
                "_rels/.rels",
                "<Relationships>" + relation("r", "officeDocument", "xl/workbook.xml") + "</Relationships>",
                "xl/workbook.xml",
                "<workbook xmlns:r='r'><sheets><sheet name='Chart' r:id='c'/><sheet name='Data' r:id='d'/></sheets><calcPr fullCalcOnLoad='1'/></workbook>",
                "xl/_rels/workbook.xml.rels",
                "<Relationships>" + relation("c", "chartsheet", "chart.xml")
                        + relation("d", "worksheet", "/xl/data.xml") + relation("t", "sharedStrings", "../xl/text.xml")
                        + (hasStyles ? relation("s", "styles", "styles.xml") : "") + "</Relationships>",
                "xl/text.xml",
                "<sst><si><r><t>no</t></r><r><t>rth</t></r><rPh><t>kita</t></rPh></si><si><t>south</t></si></sst>",
                "xl/data.xml",
                "<worksheet>" + sheet + "</worksheet>"));
        if (hasStyles) {
            members.put("xl/styles.xml", STYLES);
        }
        Path file = folder.resolve("book.xlsx");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, String> member : members.entrySet()) {
                zip.putNextEntry(new ZipEntry(member.getKey()));
                zip.write(member.getValue().getBytes(StandardCharsets.UTF_8));
            }
        }
        return TableFile.of(file);
    }

    private static double[] firstColumn(TrainingData data) {
        return Arrays.stream(rows(data)).mapToDouble(row -> row[0]).toArray();
    }

    @Test
    void aMergedCellHoldsForEachOfItsRows() throws IOException {
        TrainingData data = read(
                data("<c t='s'><v>0</v></c>", "<c/>", "<c/>", "<c t='s'><v>1</v></c>", "<c/>", "<c/>")
                        + "<mergeCells><mergeCell ref='A2:A4'/><mergeCell ref='A5:A6'/></mergeCells>",
                false);
        assertThat(TypedTable.of(data).first().predictors().get(0).levels()).containsExactly("north", "south");
        assertThat(Arrays.toString(firstColumn(data))).isEqualTo("[0.0, 0.0, 0.0, 1.0, 1.0, NaN]");
        assertThat(warnings(data)).isEmpty();
    }

    @Test
    void aFormulaGivesItsValueOrAGap() throws IOException {
        String sheet = data(
                "<c><f>1+1</f><v>2</v></c>", "<c t='str'><f>\"\"</f><v/></c>", "<c t='e'><f>1/0</f><v>#DIV/0!</v></c>");
        assertThat(Arrays.toString(firstColumn(read(sheet, false)))).isEqualTo("[2.0, NaN, NaN]");
        assertThatThrownBy(() -> read(data("<c><f>1+1</f><v/></c>"), false))
                .hasMessageContaining("A2 has no saved value");
        assertThatThrownBy(() -> read(data("<c><f>1+1</f><v>0</v></c>", "<c><f>1+2</f><v>0</v></c>"), false))
                .hasMessageContaining("save it again");
        assertThat(firstColumn(read(data("<c><f>1-1</f><v>0</v></c>", "<c><f>1+2</f><v>3</v></c>"), false)))
                .containsExactly(0, 3);
    }

    @Test
    void levelsAreSpeltAsTheUserSeesThem() throws IOException {
        String words = data(word("north_x000D_\n"), word("north"), word("a_x005F_x0041_"), word("north"));
        String numbers = data(
                "<c><v>1.1000000000000001</v></c>", "<c><v>400.125</v></c>", "<c><v>2.9999999999999997E-4</v></c>");

        assertThat(TypedTable.of(read(words, false)).first().predictors().get(0).levels())
                .containsExactly("a_x0041_", "north");
        assertThat(TypedTable.of(write(numbers, false).read(Roles.defaults().withCategorical(List.of("a"))))
                        .first()
                        .predictors()
                        .get(0)
                        .levels())
                .containsExactly("0.0003", "1.1", "400.125");
    }

    /** JDK 24 and later allow 100,000 by default. */
    @Test
    void anyNumberOfEscapedCharactersIsRead() throws IOException {
        String cell = "<c><f>" + "1&lt;2,".repeat(60_000) + "</f><v>7</v></c>";

        assertThat(firstColumn(read(data(cell, cell), false))).containsExactly(7, 7);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<c s='1'><v>45366</v></c>",
                "<c s='3'><v>45366</v></c>",
                "<c t='d'><v>2024-03-15T00:00:00</v></c>"
            })
    void datesAreKnownByTheirFormatOrType(String cell) throws IOException {
        TrainingData data = read(data(cell, cell.replace("45366", "45367").replace("-15", "-16")), true);

        assertThat(predictors(data)).containsExactly("a (trend)", "b");
        // The 75th day of 366.
        assertThat(firstColumn(data)[0]).isCloseTo(2024 + 74 / 366.0, within(0.003));
    }

    @Test
    void aDurationIsSecondsAndAUnitInTheFormatChangesNothing() throws IOException {
        assertThat(firstColumn(read(data("<c s='2'><v>1.5</v></c>", "<c s='2'><v>0.25</v></c>"), true)))
                .containsExactly(129_600, 21_600);
        assertThat(firstColumn(read(data("<c s='4'><v>1.5</v></c>", "<c s='4'><v>0.25</v></c>"), true)))
                .containsExactly(1.5, 0.25);
    }

    @Test
    void hiddenRowsAndColumnsAreReadWithAWarning() throws IOException {
        TrainingData data = read(
                "<cols><col min='2' max='2' hidden='1'/><col min='9' max='16384' hidden='1'/></cols>"
                        + data("<c><v>5</v></c>", "<c><v>6</v></c>").replaceFirst("<row>", "<row hidden='1'>"),
                false);
        assertThat(firstColumn(data)).containsExactly(5, 6);
        assertThat(String.join("\n", warnings(data))).contains("1 row is hidden", "hidden columns (B)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <c t='s'><v>7</v></c>      | a text that is not there
            <c r='ZZZ2'><v>1</v></c>   | limit of 16384 columns
            <c s='1'><v>soon</v></c>   | cannot be read
            <c><v>&secret;</v></c>     | cannot be read
            </row><row r='2000000'>    | limit of 1048576 rows
            """)
    void aBrokenSheetIsRefused(String cell, String cause) {
        assertThatThrownBy(() -> read(data(cell), true))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aStoredNumberIsNeverTakenForThousandsButTextIsDoubted() throws IOException {
        assertThatThrownBy(() -> read(data(word("5,77"), word("6,1"), "<c><v>2.161</v></c>"), false))
                .hasMessageContaining("line 4");
        assertThat(warnings(read(data("<c><v>432</v></c>", "<c><v>1.022</v></c>"), false)))
                .isEmpty();
        assertThat(warnings(read(data(word("432"), word("1.022")), false)))
                .singleElement()
                .asString()
                .contains("thousands");
    }
}
