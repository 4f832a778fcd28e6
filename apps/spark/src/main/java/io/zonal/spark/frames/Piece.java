package io.zonal.spark.frames;

import io.zonal.api.data.RawBlock;
import io.zonal.api.store.TagColumns;
import io.zonal.tables.source.RowEncoder;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Up to one block of a partition's rows.
 *
 * @param block those that have a target
 */
public record Piece(RawBlock block, Tally tally) implements Serializable {
    /**
     * What some rows held.
     *
     * @param gaps the missing cells of each field
     * @param backends the kernels of the executors that read them
     */
    public record Tally(long seen, long kept, List<Long> gaps, Set<String> backends) implements Serializable {
        Tally plus(Tally other) {
            return new Tally(
                    seen + other.seen,
                    kept + other.kept,
                    IntStream.range(0, gaps.size())
                            .mapToObj(j -> gaps.get(j) + other.gaps.get(j))
                            .toList(),
                    Stream.concat(backends.stream(), other.backends.stream()).collect(Collectors.toSet()));
        }
    }

    static Piece of(
            List<org.apache.spark.sql.Row> rows, List<FrameRow.Cell> cells, RowEncoder encoder, long firstPosition) {
        int width = encoder.width() + encoder.tags().size();
        double[][] columns = new double[width][rows.size()];
        double[] labels = new double[rows.size()];
        double[] predictors = new double[width];
        long[] gaps = new long[cells.size()];
        int kept = 0;
        for (org.apache.spark.sql.Row row : rows) {
            labels[kept] = encoder.encode(new FrameRow(row, cells, firstPosition + kept), predictors, gaps);
            for (int j = 0; j < predictors.length; j++) {
                columns[j][kept] = predictors[j];
            }
            kept += Double.isNaN(labels[kept]) ? 0 : 1;
        }
        int count = kept;
        return new Piece(
                TagColumns.split(
                        new RawBlock(
                                Arrays.stream(columns)
                                        .map(column -> Arrays.copyOf(column, count))
                                        .toArray(double[][]::new),
                                Arrays.copyOf(labels, count)),
                        encoder.tags()),
                new Tally(
                        rows.size(),
                        count,
                        Arrays.stream(gaps).boxed().toList(),
                        Set.of(OnExecutor.core().backend())));
    }
}
