package io.zonal.spark.frames;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterators;
import io.zonal.api.Notice;
import io.zonal.api.data.RawBlock;
import io.zonal.tables.TrainingData;
import io.zonal.tables.reading.TypedTable;
import io.zonal.tables.source.Field;
import io.zonal.tables.source.Places;
import io.zonal.tables.source.RowEncoder;
import io.zonal.tables.source.RowSource;
import io.zonal.tables.source.StoredRows;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.storage.StorageLevel;

/** The rows of a DataFrame. Once they are read, their blocks stay cached on the executors until the jobs are closed. */
public final class FrameSource implements RowSource {
    /** A row's position is its partition, shifted by this, plus its place there. */
    private static final int BITS_OF_PARTITION = 32;

    private final FitColumns columns;
    private final List<Field> fields;
    private final JavaRDD<Row> rows;
    private final Jobs jobs;
    private List<String> classes = List.of();
    private Set<String> backends = Set.of();

    public FrameSource(Dataset<?> frame, FitColumns columns, Jobs jobs) {
        this.columns = columns;
        this.fields = columns.layout().fields();
        // To plan a query may already run the jobs of its shuffles.
        this.rows = jobs.run(() -> frame.select(columns.layout().selected()).javaRDD());
        this.jobs = jobs;
    }

    public TrainingData read() {
        TypedTable table = TypedTable.read(this, columns.selection());
        classes = table.first().target().levels();
        return table;
    }

    /** Returns the classes of the rows that were read. */
    public List<String> classes() {
        return classes;
    }

    /** Describes the kernels of the executors that read the rows. */
    public String backends() {
        return backends.stream().sorted().collect(joining(" and "));
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public Places places() {
        return Places.NONE;
    }

    @Override
    public List<Notice> notices() {
        return backends().contains("scalar")
                ? List.of(new Notice("executors run on " + backends() + "; see spark.executor.extraJavaOptions"))
                : List.of();
    }

    @Override
    public boolean holdsRowNames(int column) {
        return column == 0 && columns.hasRowNames();
    }

    @Override
    public <A extends Serializable> A accumulate(Pass<A> pass) {
        List<FrameRow.Cell> cells = columns.layout().cells();
        return jobs.accumulate(
                rows,
                partition -> {
                    A accumulator = pass.start();
                    partition.forEachRemaining(row -> pass.add(accumulator, new FrameRow(row, cells)));
                    return accumulator;
                },
                pass::merge);
    }

    @Override
    public StoredRows store(RowEncoder encoder) {
        List<FrameRow.Cell> cells = columns.layout().cells();
        JavaRDD<Piece> pieces = jobs.cache(
                rows.mapPartitionsWithIndex(
                        (index, partition) -> {
                            AtomicLong next = new AtomicLong((long) index << BITS_OF_PARTITION);
                            return Iterators.transform(
                                    Iterators.partition(partition, RawBlock.MAX_ROWS),
                                    some -> Piece.of(some, cells, encoder, next.getAndAdd(some.size())));
                        },
                        /* preservesPartitioning= */ false),
                StorageLevel.MEMORY_AND_DISK());
        Piece.Tally none = new Piece.Tally(0, 0, Collections.nCopies(fields.size(), 0L), Set.of());
        Piece.Tally tally = jobs.run(() -> pieces.map(piece -> new Shipped<>(piece.tally()))
                        .fold(
                                new Shipped<>(none),
                                (first, second) -> new Shipped<>(first.value().plus(second.value()))))
                .value();
        backends = tally.backends();
        return new StoredRows(
                tally.seen(),
                tally.kept(),
                tally.gaps(),
                storage -> new RemoteBlocks<>(
                        pieces.map(Piece::block).filter(block -> block.rows() > 0),
                        OptionalLong.of(tally.kept()),
                        jobs));
    }
}
