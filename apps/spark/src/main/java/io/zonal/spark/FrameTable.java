package io.zonal.spark;

import com.google.common.collect.Iterators;
import io.zonal.api.BadInputException;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.Category;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Storage;
import io.zonal.api.data.Table;
import io.zonal.api.data.TableBuilder;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.storage.StorageLevel;

/** A DataFrame as a table. Its blocks stay cached on the executors until it is closed. */
final class FrameTable implements Table, AutoCloseable {
    private final Predictors predictors;
    private final String target;
    private final List<String> classes;
    private final JavaRDD<Piece> pieces;
    private final Tally tally;
    private final List<JavaRDD<?>> cached = new CopyOnWriteArrayList<>();

    private record Tally(long kept, long dropped, Set<String> backends) implements Serializable {
        Tally plus(Tally other) {
            return new Tally(
                    kept + other.kept,
                    dropped + other.dropped,
                    Stream.concat(backends.stream(), other.backends.stream()).collect(Collectors.toSet()));
        }
    }

    FrameTable(Dataset<?> frame, List<String> columns, String target, Set<String> categorical) {
        this.predictors = Predictors.toFit(frame, columns, categorical);
        if (predictors.features.isEmpty()) {
            throw new BadInputException("there is no predictor beside the target '" + target + "'");
        }
        this.target = target;
        StructField label = Predictors.field(frame.schema(), target);
        this.classes = Predictors.isText(label) || categorical.contains(target)
                ? Predictors.levels(frame, target, TableBuilder.MAX_CLASSES)
                : List.of();
        List<String> names =
                Stream.concat(predictors.features.stream(), Stream.of(target)).toList();
        this.pieces = frame.select(
                        predictors.array(),
                        Predictors.orNaN(
                                classes.isEmpty()
                                        ? Predictors.number(label)
                                        : Predictors.code(new Category(target, classes))))
                .javaRDD()
                .mapPartitions(rows -> Iterators.transform(
                        Iterators.partition(rows, RawBlock.MAX_ROWS), some -> Piece.of(some, names)))
                .persist(StorageLevel.MEMORY_AND_DISK());
        cached.add(pieces);
        try {
            this.tally = RemoteBlocks.unwrapping(() -> pieces.map(
                            piece -> new Tally(piece.block().rows(), piece.dropped(), Set.of(piece.backend())))
                    .fold(new Tally(0, 0, Set.of()), Tally::plus));
        } catch (RuntimeException fault) {
            pieces.unpersist(false);
            throw fault;
        }
    }

    /** Describes the kernels of the executors. */
    String backends() {
        return tally.backends().stream().sorted().collect(Collectors.joining(" and "));
    }

    @Override
    public List<String> features() {
        return predictors.features;
    }

    @Override
    public List<Category> categories() {
        return predictors.categories;
    }

    @Override
    public String target() {
        return target;
    }

    @Override
    public List<String> classes() {
        return classes;
    }

    @Override
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>(predictors.warnings);
        if (tally.dropped() > 0) {
            warnings.add("dropped " + tally.dropped() + " of " + (tally.kept() + tally.dropped())
                    + " rows for missing values");
        }
        if (backends().contains("scalar")) {
            warnings.add("executors run on " + backends() + "; see spark.executor.extraJavaOptions");
        }
        return warnings;
    }

    @Override
    public Blocks<RawBlock> blocks(Storage storage) {
        return new RemoteBlocks<>(
                pieces.map(Piece::block).filter(block -> block.rows() > 0), OptionalLong.of(tally.kept()), cached::add);
    }

    @Override
    public void close() {
        cached.forEach(blocks -> blocks.unpersist(false));
    }
}
