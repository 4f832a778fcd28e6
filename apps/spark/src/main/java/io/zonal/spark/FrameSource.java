package io.zonal.spark;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterators;
import com.google.common.collect.Maps;
import io.zonal.api.Notice;
import io.zonal.api.data.RawBlock;
import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.Roles;
import io.zonal.tables.TrainingData;
import io.zonal.tables.reading.Selection;
import io.zonal.tables.source.Field;
import io.zonal.tables.source.Places;
import io.zonal.tables.source.RowEncoder;
import io.zonal.tables.source.RowSource;
import io.zonal.tables.source.StoredRows;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.storage.StorageLevel;

/** The rows of a DataFrame. Once they are read, their blocks stay cached on the executors until it is closed. */
final class FrameSource implements RowSource, AutoCloseable {
    /** A row's position is its partition, shifted by this, plus its place there. */
    private static final int BITS_OF_PARTITION = 32;

    private final List<Field> fields;
    private final List<FrameRow.Cell> cells;
    private final JavaRDD<Row> rows;
    private final Selection selection;
    private final List<JavaRDD<?>> cached = new CopyOnWriteArrayList<>();
    private Set<String> backends = Set.of();

    /** Takes some columns, and a choice among them. */
    FrameSource(Dataset<?> frame, List<String> columns, Selection chosen) {
        FrameLayout layout = new FrameLayout(frame);
        List<Integer> origins = new ArrayList<>();
        for (int j = 0; j < columns.size(); j++) {
            StructField field = FrameLayout.field(frame.schema(), columns.get(j));
            if (FrameLayout.isVector(field) && chosen.predictors().contains(j)) {
                layout.addEntries(field.name(), chosen.predictors().size() == 1);
            } else if (Objects.equals(chosen.tags().get(Role.TIME), j)) {
                layout.addTimes(field.name());
            } else if (chosen.categorical().contains(j)
                    || Objects.equals(chosen.tags().get(Role.GROUP), j)) {
                layout.addText(field.name());
            } else if (chosen.targets().contains(j) && field.dataType() instanceof BooleanType) {
                layout.addNumbers(field.name());
            } else {
                layout.add(field.name());
            }
            origins.addAll(Collections.nCopies(layout.fields().size() - origins.size(), j));
        }
        UnaryOperator<Set<Integer>> asFields = some -> IntStream.range(0, origins.size())
                .filter(k -> some.contains(origins.get(k)))
                .boxed()
                .collect(Collectors.toSet());
        this.fields = layout.fields();
        this.cells = layout.cells();
        this.rows = frame.select(layout.selected()).javaRDD();
        this.selection = new Selection(
                chosen.targets().stream().map(origins::indexOf).toList(),
                asFields.apply(chosen.predictors()),
                asFields.apply(chosen.insisted()),
                asFields.apply(chosen.categorical()),
                Map.copyOf(Maps.transformValues(chosen.tags(), origins::indexOf)),
                chosen.codes(),
                Map.copyOf(Maps.transformValues(chosen.gradients(), origins::indexOf)),
                chosen.isTargetNamed());
    }

    /** Takes the columns of a stage. Each input without another role is a predictor, but text may still be set aside, as a file's would. */
    static FrameSource ofStage(Dataset<?> frame, List<String> inputs, String label, List<String> others, Roles roles) {
        List<String> names = Stream.of(inputs, List.of(label), others)
                .flatMap(List::stream)
                .distinct()
                .toList();
        Selection chosen = roles.withTarget(label).among(names);
        return new FrameSource(
                frame,
                names,
                new Selection(
                        chosen.targets(),
                        chosen.predictors(),
                        chosen.predictors().stream()
                                .filter(j -> !FrameLayout.isText(FrameLayout.field(frame.schema(), names.get(j))))
                                .collect(Collectors.toSet()),
                        Set.of(),
                        chosen.tags(),
                        chosen.codes(),
                        chosen.gradients(),
                        true));
    }

    TrainingData read() {
        return TrainingData.of(this, selection);
    }

    /** Describes the kernels of the executors that read the rows. */
    String backends() {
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
    public <A extends Serializable> A accumulate(Pass<A> pass) {
        List<FrameRow.Cell> layout = cells;
        return RemoteBlocks.unwrapping(() -> rows.treeAggregate(
                pass.start(),
                (accumulator, row) -> {
                    pass.add(accumulator, new FrameRow(row, layout));
                    return accumulator;
                },
                (first, second) -> {
                    pass.merge(first, second);
                    return first;
                }));
    }

    @Override
    public StoredRows store(RowEncoder encoder) {
        List<FrameRow.Cell> layout = cells;
        JavaRDD<Piece> pieces = rows.mapPartitionsWithIndex(
                        (index, partition) -> {
                            AtomicLong next = new AtomicLong((long) index << BITS_OF_PARTITION);
                            return Iterators.transform(
                                    Iterators.partition(partition, RawBlock.MAX_ROWS),
                                    some -> Piece.of(some, layout, encoder, next.getAndAdd(some.size())));
                        },
                        /* preservesPartitioning= */ false)
                .persist(StorageLevel.MEMORY_AND_DISK());
        cached.add(pieces);
        Piece.Tally none = new Piece.Tally(0, 0, Collections.nCopies(fields.size(), 0L), Set.of());
        Piece.Tally tally =
                RemoteBlocks.unwrapping(() -> pieces.map(Piece::tally).fold(none, Piece.Tally::plus));
        backends = tally.backends();
        return new StoredRows(
                tally.seen(),
                tally.kept(),
                tally.gaps(),
                storage -> new RemoteBlocks<>(
                        pieces.map(Piece::block).filter(block -> block.rows() > 0),
                        OptionalLong.of(tally.kept()),
                        cached::add));
    }

    @Override
    public void close() {
        cached.forEach(blocks -> blocks.unpersist(false));
    }
}
