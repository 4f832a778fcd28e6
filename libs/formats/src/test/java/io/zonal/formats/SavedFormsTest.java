package io.zonal.formats;

import static io.zonal.formats.Fixtures.predictors;
import static io.zonal.formats.Fixtures.rows;
import static io.zonal.formats.Fixtures.warnings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zonal.tables.ColumnSummary;
import io.zonal.tables.Roles;
import io.zonal.tables.TrainingData;
import io.zonal.tables.reading.TypedTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Numbers, headers, footers and levels as people save them. A slash stands for a line break. */
class SavedFormsTest {
    private static final double[][] ROWS = {{1.5, -2, 3}, {4, 5.25, 6}, {7, 8, 900}};

    @TempDir
    Path folder;

    private TrainingData read(String text, Roles roles) throws IOException {
        return TableFile.of(Files.writeString(folder.resolve("table.csv"), text))
                .read(roles);
    }

    private TrainingData read(String text) throws IOException {
        return read(text, Roles.defaults());
    }

    /** Puts cells into the first of two columns. */
    private static String table(String name, String separator, String... cells) {
        return name + separator + "y\n"
                + IntStream.range(0, cells.length)
                        .mapToObj(i -> '"' + cells[i] + '"' + separator + i % 3 + "\n")
                        .collect(Collectors.joining());
    }

    private static double[] firstColumn(TrainingData data) {
        return Arrays.stream(rows(data)).mapToDouble(row -> row[0]).toArray();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            , | 1,234.5/12/1,000,000          | 1234.5/12/1000000
            , | 1,234/950/12,000              | 1234/950/12000
            , | 12,34,567/950/1               | 1234567/950/1
            ; | 1.234,5/12/2.000              | 1234.5/12/2000
            ; | 1 234,5/1\u00a0234/1\u202f000,25 | 1234.5/1234/1000.25
            ; | 1'234.5/3/4                   | 1234.5/3/4
            , | $5.50/($1,200)/-$3/$ -/$(2)/7 | 5.5/-1200/-3/0/-2/7
            ; | 5,5 \u20ac/1.200 \u20ac/3 \u20ac | 5.5/1200/3
            , | CHF 5/CHF 6.5/CHF 7           | 5/6.5/7
            , | 48.5%/0/-3 %                  | 48.5/0/-3
            , | 12 kg/1.5kg/1e3 kg            | 12/1.5/1000
            , | 1 year/2 years/10 years       | 1/2/10
            , | 5 m\u00b2/6 m\u00b2/7 m\u00b2 | 5/6/7
            , | \uff11\uff12\uff0e\uff15/3/4  | 12.5/3/4
            , | <48/50.5/>90/< 0.5            | 24/50.5/90/0.25
            """)
    void aColumnOfNumbersIsReadInItsForm(String separator, String cells, String values) throws IOException {
        TrainingData data = read(table("a", separator, cells.split("/", -1)));
        assertThat(firstColumn(data))
                .containsExactly(Arrays.stream(values.split("/", -1))
                        .mapToDouble(Double::parseDouble)
                        .toArray());
        assertThat(warnings(data)).singleElement().asString().contains("in 'a'");
    }

    @Test
    void aFormThatShowsLateDecidesTheWholeColumn() throws IOException {
        double[] values = firstColumn(read("a;y\n" + "1.250;1\n".repeat(300) + "1.250.000;2\n"));
        assertThat(values).startsWith(1250).endsWith(1_250_000);
    }

    @Test
    void anotherColumnShowsWhatAPointMeans() throws IOException {
        assertThat(rows(read("a;y\n3.449;0,5\n835;2\n"))).isDeepEqualTo(new double[][] {{3449, 0.5}, {835, 2}});
        assertThat(rows(read("a;y\n3.449;0.5\n835;2\n"))).isDeepEqualTo(new double[][] {{3.449, 0.5}, {835, 2}});
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1/2/3/12k    | '12k' is not a number
            0.1/0.2/5%   | '5%' is not a number
            $1/$2/\u00a33 | '$1' is not in
            1/2/3/1,23,4 | '1,23,4' is not a number
            1/2/3/59\u00b2  | is not a number
            1/2/3/(4     | '(4' is not a number
            5 kg/500 g/7 kg/2 kg | different units ('g', 'kg')
            """)
    void numbersOnDifferentScalesAreNotMixed(String cells, String cause) {
        assertThatThrownBy(() -> read(table("a", ",", cells.split("/", -1)))).hasMessageContaining(cause);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<=50K/>50K",
                "1st/2nd/3rd",
                "18-25/26-40/41-65",
                "<5/5/6/>6",
                "3G/4G/5G",
                "2wd/4wd/all",
                "1Story/2Story/1.5Fin"
            })
    void labelsWithDigitsStayLevels(String labels) throws IOException {
        TrainingData data = read(table("a", ",", (labels + "/").repeat(5).split("/", 0)));
        assertThat(TypedTable.of(data).first().predictors().get(0).levels())
                .containsExactlyInAnyOrder(labels.split("/", -1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a,b,y/cm,,%/1.5,-2,3/4,5.25,6/7,8,900",
                "a,b,y/-,-,-/1.5,-2,3/4,5.25,6/7,8,900",
                "a,b,y/,[m],/1.5,-2,3/4,5.25,6/7,8,900",
                "inputs,,result/a,b,y/1.5,-2,3/4,5.25,6/7,8,900",
                "inputs,inputs,result/a,b,y/1.5,-2,3/4,5.25,6/7,8,900",
                "# made today/# a b y/1.5 -2 3/4 5.25 6/7 8 900",
                "# a b y/1.5,-2,3/4,5.25,6/7,8,900",
                "| a | b | y |/|---|:-:|--:|/| 1.5 | -2 | 3 |/| 4 | 5.25 | 6 |/| 7 | 8 | 900 |",
                " a | b | y/---+---+---/ 1.5 | -2 | 3/ 4 | 5.25 | 6/ 7 | 8 | 900/(3 rows)",
                "+---+---+---+/| a | b | y |/+---+---+---+/| 1.5 | -2 | 3 |/| 4 | 5.25 | 6 |/| 7 | 8 | 900 |/+---+---+---+",
                "```csv/a,b,y/1.5,-2,3/4,5.25,6/7,8,900/```",
                "a,b,y/1.5,-2,3/4,5.25,6/7,8,900/Total,11.25,909",
                "a,b,y/1.5,-2,3/4,5.25,6/7,8,900/,,/Sum:,11.25,909/Average,3.75,303/,,",
                "a,b,y/1.5,-2,3/4,5.25,6/7,8,900/Total,11.25,909/SD,5,500/Source: lab,,",
                "a,b,y,Remarks/1.5,-2,3,checked/4,5.25,6,checked/7,8,900,odd",
                "a,b,y,z/1.5,-2,3,/4,5.25,6,see above/7,8,900,",
            })
    void whatStandsAroundTheDataIsNoData(String lines) throws IOException {
        TrainingData data = read(lines.replace('/', '\n'));
        assertThat(predictors(data)).containsExactly("a", "b");
        assertThat(TypedTable.of(data).first().target().name()).isEqualTo("y");
        assertThat(rows(data)).isDeepEqualTo(ROWS);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a,y/cm,kg/1,2/3,4           | line 2 has no number
            a,y/1,2/3,4/Total,6         | line 4 is named 'Total'
            a,y/1,2/3,4/5,1/2,2/11,9    | line 6 holds the sums
            k,a,y/p,1,2/Total,1,2/p,3,4/p,5,4 | line 3 is named 'Total', but data follow
            a,y,note/1,2,x/3,4,y        | 'note' seems to hold remarks
            a,y/1,2/#DIV!,4/#REF!,5/3,1 | errors, such as #DIV/0!, were read as gaps (2 in 'a')
            """)
    void whatWasLeftOutIsSaid(String lines, String warning) throws IOException {
        assertThat(warnings(read(lines.replace('/', '\n'))))
                .singleElement()
                .asString()
                .contains(warning);
    }

    @Test
    void aLastRowOfSumsIsLeftOutButNoOtherRow() throws IOException {
        assertThat(rows(read("a,y\n1,2\n3,4\n5,1\n2,2\n11,9\n"))).hasNumberOfRows(4);
        assertThat(rows(read("a,y\n1,2\n3,4\n5,1\n2,2\n11,8\n"))).hasNumberOfRows(5);
        assertThat(rows(read("k,a,y\ntotal,1,2\npart,3,4\npart,3,5\ntotal,5,1\n")))
                .hasNumberOfRows(4);
    }

    @Test
    void remarksCanBeNamedAsTheTarget() throws IOException {
        assertThat(TypedTable.of(read(
                                "a,b,note\n1,2,x\n3,4,y\n", Roles.defaults().withTarget("note")))
                        .first()
                        .target()
                        .levels())
                .containsExactly("x", "y");
    }

    @Test
    void errorsOfASpreadsheetAreGapsAmongWordsToo() throws IOException {
        TrainingData data = read(table("a", ",", "p", "#DIV/0!", "q", "#VALUE!", "p", "Err:502", "q"));
        assertThat(TypedTable.of(data).first().predictors().get(0).levels()).containsExactly("p", "q");
        assertThat(TypedTable.of(data).first().stored().gaps()).containsExactly(3L, 0L);
    }

    @Test
    void levelsThatDifferInCaseOrSpacingAreOne() throws IOException {
        TrainingData data = read(table("a", ",", "West", "WEST", " West ", "Caf\u00e9", "cafe\u0301", "Caf\u00e9"));
        assertThat(TypedTable.of(data).first().predictors().get(0).levels()).containsExactly("Caf\u00e9", "West");
        assertThat(firstColumn(data)).containsExactly(1, 1, 1, 0, 0, 0);
    }

    @Test
    void naIsAWordAmongCodesOrWhereItIsDeclaredOne() throws IOException {
        String codes = table("a", ",", "EU", "NA", "SA", "EU", "SA", "EU");
        String words = table("a", ",", "gravel", "NA", "paved", "paved", "gravel", "paved");
        assertThat(firstColumn(read(codes))).containsExactly(0, 1, 2, 0, 2, 0);
        assertThat(firstColumn(read(codes, Roles.defaults().withMissingValues(List.of("NA"))))[1])
                .isNaN();
        assertThat(firstColumn(read(words))[1]).isNaN();
        assertThat(firstColumn(read(words, Roles.defaults().withMissingValues(List.of("not:NA")))))
                .containsExactly(1, 0, 2, 2, 1, 2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            when      | 2024-03-15                 | DATE
            when      | 15.03.2024                 | DATE
            when      | Friday, 15th March 2024    | DATE
            when      | 2024\u5e743\u670815\u65e5  | DATE
            when      | 03/2024                    | DATE
            when      | 15-Mar                     | DATE
            date      | 45366                      | DATE
            OrderDate | 20240315                   | DATE
            created_at | 1710460800                | DATE
            score     | 48 marks                   | PREDICTOR
            price     | 45366                      | PREDICTOR
            day       | 17                         | PREDICTOR
            update    | 45366                      | PREDICTOR
            """)
    void datesAreKnownInEverySpelling(String name, String cell, ColumnSummary.Role role) throws IOException {
        TrainingData data = read(name + ";a;y\n" + cell + ";1;2\n"
                + cell.replace("03", "04")
                        .replace("15", "16")
                        .replace("366", "367")
                        .replace("800", "900") + ";1;2\n");
        assertThat(TypedTable.of(data).first().columns().get(0).role()).isEqualTo(role);
    }

    @Test
    void namesThatAreAllNumbersAreFoundOnceOneIsNamed() throws IOException {
        assertThat(predictors(read(
                        "450,500,550\n1.5,-2,3\n4,5.25,6\n", Roles.defaults().withTarget("500"))))
                .containsExactly("450", "550");
    }

    @Test
    void eachColumnHasItsOwnDecimalMark() throws IOException {
        assertThat(rows(read("a\ty\n2.16\t1,8\n3.5\t2\n"))).isDeepEqualTo(new double[][] {{2.16, 1.8}, {3.5, 2}});
        assertThat(rows(read("a;y\n1,173 kg;3,400\n2 kg;5\n"))).isDeepEqualTo(new double[][] {{1.173, 3.4}, {2, 5}});
    }

    @Test
    void wavelengthsBesideAClassAreNamesButALimitIsData() throws IOException {
        assertThat(predictors(read("400,410,species\n" + "2,1,oak\n3,2,elm\n".repeat(10))))
                .containsExactly("400", "410");
        assertThat(firstColumn(read("<10,1\n12,2\n13,3\n"))).containsExactly(5, 12, 13);
    }
}
