package io.zonal.spark;

import io.zonal.api.BadInputException;
import io.zonal.model.FittedModel;
import io.zonal.model.format.ModelJson;
import io.zonal.tables.coding.ColumnCoding;
import io.zonal.tables.coding.LevelCoding;
import io.zonal.tables.coding.RowCoder;
import io.zonal.tables.source.Field;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Scores the rows of a DataFrame on the executors. A row that cannot be scored gives null. */
final class Scorer implements UDF1<Row, Row> {
    private static final long serialVersionUID = 1;

    private final String json;
    private final List<FrameRow.Cell> cells;

    /** Whether the cells hold the model's features, with its categories coded already, and not its columns. */
    private final boolean isCoded;

    private transient @Nullable Task task;

    private Scorer(String json, List<FrameRow.Cell> cells, boolean isCoded) {
        this.json = json;
        this.cells = cells;
        this.isCoded = isCoded;
    }

    /** Returns the column of results. It finds each predictor by name: in a vector among the inputs, or in a column. */
    static Column of(String json, Dataset<?> frame, List<String> inputs, StructType results) {
        FittedModel model = parsed(json);
        FrameLayout layout = new FrameLayout(frame);
        Arrays.stream(frame.schema().fields())
                .filter(FrameLayout::isVector)
                .map(StructField::name)
                .filter(inputs::contains)
                .forEach(vector -> layout.addEntries(vector, inputs.size() == 1));
        Set<String> entries = Set.copyOf(layout.names());
        boolean isCoded = !model.coding().categories().isEmpty()
                && entries.containsAll(model.coding().features());
        for (ColumnCoding column : isCoded ? List.<ColumnCoding>of() : model.usedColumns()) {
            if (!entries.contains(column.name())) {
                addColumn(column, layout);
            }
        }
        Column[] selected = Stream.concat(Arrays.stream(layout.selected()), Stream.of(functions.lit(0)))
                .toArray(Column[]::new);
        return functions.udf(new Scorer(json, layout.cells(), isCoded), results).apply(functions.struct(selected));
    }

    private static void addColumn(ColumnCoding column, FrameLayout layout) {
        if (column instanceof LevelCoding) {
            layout.addText(column.name());
            return;
        }
        layout.add(column.name());
        Field.Type type = layout.fields().get(layout.fields().size() - 1).type();
        if (type == Field.Type.DATE || type == Field.Type.OTHER) {
            throw new BadInputException("column '" + column.name() + "' must hold numbers");
        }
    }

    private static FittedModel parsed(String json) {
        return ModelJson.read(json.getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public @Nullable Row call(Row values) {
        Task current = task == null ? new Task() : task;
        task = current;
        try {
            return current.score(new FrameRow(values, cells));
        } catch (BadInputException unscored) {
            return null;
        }
    }

    /** What one task keeps. */
    private final class Task {
        private final FittedModel model = parsed(json);
        private final List<String> names =
                cells.stream().map(FrameRow.Cell::name).toList();
        private final Function<FrameRow, double[]> inputs = isCoded ? ofFeatures() : ofColumns();

        private Function<FrameRow, double[]> ofFeatures() {
            int[] positions =
                    model.coding().features().stream().mapToInt(names::indexOf).toArray();
            return row -> model.inputs(
                    Arrays.stream(positions).mapToDouble(row::number).toArray());
        }

        private Function<FrameRow, double[]> ofColumns() {
            RowCoder coder = model.coderFor(names, true);
            return row -> {
                boolean hasWarned = coder.hasMetNewLevel();
                double[] coded = coder.code(row).inputs();
                if (!hasWarned && coder.hasMetNewLevel()) {
                    coder.notices()
                            .forEach(notice ->
                                    LoggerFactory.getLogger(ZonalModel.class).warn("{}", notice));
                }
                return coded;
            };
        }

        Row score(FrameRow row) {
            double[] coded = inputs.apply(row);
            DenseVector indices = new DenseVector(model.project(coded));
            double[] values = model.predictor().at(coded);
            return model.description().classes().isEmpty()
                    ? RowFactory.create(indices, values[0])
                    : RowFactory.create(indices, model.likeliest(values), new DenseVector(values));
        }
    }
}
