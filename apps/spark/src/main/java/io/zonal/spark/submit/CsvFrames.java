package io.zonal.spark.submit;

import io.zonal.spark.frames.FitColumns;
import io.zonal.spark.frames.FrameLayout;
import io.zonal.spark.frames.Jobs;
import io.zonal.tables.reading.ColumnSelection;
import io.zonal.tables.source.Cells;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructField;

/** Comma-separated text. Spark splits it into cells, and the library says what they mean, as on the command line. */
final class CsvFrames {
    /** What Spark, and pandas before it, call a first column without a name. */
    private static final Set<String> ROW_NAMES = Set.of("_c0", "Unnamed: 0");

    private static final int HAS_NUMBER = 1;
    private static final int HAS_OTHER = 2;

    private CsvFrames() {}

    static boolean isCsv(String file) {
        return file.matches("(?i).*\\.csv(\\.\\w+)?/?");
    }

    static Dataset<Row> read(SparkSession spark, String file) {
        return spark.read()
                .option("header", true)
                .option("escape", "\"")
                .option("ignoreLeadingWhiteSpace", true)
                .option("ignoreTrailingWhiteSpace", true)
                .option("mode", "FAILFAST")
                .csv(file);
    }

    /** One quick pass finds the columns of plain numbers, whose cells then need not be counted. */
    static FitColumns columns(Dataset<Row> frame, ColumnSelection chosen, Jobs jobs) {
        StructField[] columns = frame.schema().fields();
        int width = columns.length;
        int[] found = jobs.accumulate(
                frame.javaRDD(),
                rows -> kinds(rows, width),
                (first, second) -> Arrays.setAll(first, j -> first[j] | second[j]));
        FrameLayout layout = new FrameLayout();
        IntStream.range(0, width).forEach(j -> layout.addUntyped(columns[j], found[j] == HAS_NUMBER));
        return new FitColumns(layout, chosen, ROW_NAMES.contains(columns[0].name()));
    }

    private static int[] kinds(Iterator<Row> rows, int width) {
        int[] found = new int[width];
        rows.forEachRemaining(row -> {
            for (int j = 0; j < width; j++) {
                String cell = row.isNullAt(j) ? "" : row.getString(j).strip();
                found[j] |= Cells.looksNumeric(cell) && !cell.contains(",") && !Cells.isCode(cell)
                        ? HAS_NUMBER
                        : Cells.isMissing(cell) ? 0 : HAS_OTHER;
            }
        });
        return found;
    }
}
