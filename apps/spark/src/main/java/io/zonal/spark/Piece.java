package io.zonal.spark;

import io.zonal.api.BadInputException;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.TableBuilder;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.Row;

/**
 * Up to one block of a partition's rows.
 *
 * @param block those that are complete
 * @param dropped how many were not
 * @param backend the kernels of the executor that read them
 */
record Piece(RawBlock block, int dropped, String backend) implements Serializable {
    /** Takes rows that hold an array of the predictors, and then the label. */
    static Piece of(List<Row> rows, List<String> names) {
        int width = names.size();
        double[][] columns = new double[width][rows.size()];
        int kept = 0;
        for (Row row : rows) {
            List<Double> x = row.getList(0);
            if (x.size() != width - 1) {
                throw new BadInputException("a row has " + x.size() + " predictors, not " + (width - 1));
            }
            boolean complete = true;
            for (int j = 0; j < width; j++) {
                double value = j < width - 1 ? x.get(j) : row.getDouble(1);
                if (Math.abs(value) > TableBuilder.MAX_MAGNITUDE) {
                    throw new BadInputException("column '" + names.get(j) + "': " + value + " is beyond the limit of "
                            + TableBuilder.MAX_MAGNITUDE);
                }
                complete &= !Double.isNaN(value);
                columns[j][kept] = value;
            }
            kept += complete ? 1 : 0;
        }
        int count = kept;
        double[][] x = Arrays.stream(columns, 0, width - 1)
                .map(column -> Arrays.copyOf(column, count))
                .toArray(double[][]::new);
        return new Piece(
                new RawBlock(x, Arrays.copyOf(columns[width - 1], count)),
                rows.size() - count,
                OnExecutor.core().backend());
    }
}
