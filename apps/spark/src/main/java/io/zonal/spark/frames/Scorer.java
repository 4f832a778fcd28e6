package io.zonal.spark.frames;

import com.google.common.primitives.Doubles;
import io.zonal.api.BadInputException;
import io.zonal.model.Explainer;
import io.zonal.model.FittedModel;
import io.zonal.model.explain.Explanation;
import io.zonal.tables.coding.CodedRow;
import io.zonal.tables.coding.RowCoder;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Scores the rows of a DataFrame on the executors. */
public final class Scorer implements UDF1<Row, Row> {
    private static final long serialVersionUID = 1;

    public static final String INDICES = "indices";
    public static final String PARTS = "parts";
    public static final String NUMBER = "number";
    public static final String CLASS = "class";
    public static final String PROBABILITIES = "probabilities";
    public static final String LOGARITHMS = "logarithms";

    /** All that can be said about a row. The number is the mean, or the position of the likeliest class. */
    private static final StructType RESULTS = new StructType()
            .add(INDICES, SQLDataTypes.VectorType())
            .add(NUMBER, DataTypes.DoubleType)
            .add(CLASS, DataTypes.StringType)
            .add(PROBABILITIES, SQLDataTypes.VectorType())
            .add(LOGARITHMS, SQLDataTypes.VectorType())
            .add(PARTS, SQLDataTypes.VectorType());

    private final String json;
    private final List<FrameRow.Cell> cells;
    private final boolean isCoded;
    private final boolean explains;
    private final InvalidRows invalid;

    /** Where each of the model's classes stands in a vector of this length. */
    private final int[] positions;

    private final int classCount;
    private transient @Nullable Task task;

    private Scorer(
            String json, ModelInputs inputs, InvalidRows invalid, int[] positions, int classCount, boolean explains) {
        this.explains = explains;
        this.json = json;
        this.cells = inputs.layout().cells();
        this.isCoded = inputs.isCoded();
        this.invalid = invalid;
        this.positions = positions;
        this.classCount = classCount;
    }

    /** Returns the column of results, which is null in a row that cannot be scored. */
    public static Column of(StageModel model, Label label, ModelInputs inputs, InvalidRows invalid, boolean explains) {
        List<String> classes = model.classes();
        int[] positions = label instanceof Label.Indexed
                ? classes.stream().mapToInt(Integer::parseInt).toArray()
                : IntStream.range(0, classes.size()).toArray();
        Scorer scorer = new Scorer(
                model.json, inputs, invalid, positions, label.classCount().orElse(0), explains);
        // A struct needs a field, and a model without signal reads none.
        Column[] selected = Stream.concat(Arrays.stream(inputs.layout().selected()), Stream.of(functions.lit(0)))
                .toArray(Column[]::new);
        return functions.udf(scorer, RESULTS).apply(functions.struct(selected));
    }

    @Override
    public @Nullable Row call(Row values) {
        Task current = task == null ? new Task() : task;
        task = current;
        FrameRow row = new FrameRow(values, cells);
        try {
            return current.score(row);
        } catch (BadInputException unscored) {
            if (invalid == InvalidRows.ERROR || (invalid == InvalidRows.KEEP && row.hasWrongSize())) {
                throw unscored;
            }
            return null;
        }
    }

    /** What one task keeps. */
    private final class Task {
        private final FittedModel model = new StageModel(json).fitted;
        private final List<String> names =
                cells.stream().map(FrameRow.Cell::name).toList();
        private final Function<FrameRow, CodedRow> inputs = isCoded ? ofFeatures() : ofColumns();

        private Function<FrameRow, CodedRow> ofFeatures() {
            int[] positions =
                    model.coding().features().stream().mapToInt(names::indexOf).toArray();
            return row ->
                    model.code(Arrays.stream(positions).mapToDouble(row::number).toArray());
        }

        private Function<FrameRow, CodedRow> ofColumns() {
            RowCoder coder = model.coderFor(names, true);
            return row -> {
                boolean hasWarned = coder.hasMetNewLevel();
                CodedRow coded = coder.code(row);
                if (!hasWarned && coder.hasMetNewLevel()) {
                    coder.notices()
                            .forEach(notice -> LoggerFactory.getLogger("io.zonal.spark.ZonalModel")
                                    .warn("{}", notice));
                }
                return coded;
            };
        }

        Row score(FrameRow row) {
            CodedRow coded = inputs.apply(row);
            DenseVector indices = new DenseVector(model.predictor().indices(coded));
            double[] values = model.predictor().at(coded);
            DenseVector parts = explains ? parts(coded, values) : null;
            if (positions.length == 0) {
                return RowFactory.create(indices, values[0], null, null, null, parts);
            }
            double[] probabilities = new double[classCount];
            IntStream.range(0, positions.length).forEach(k -> probabilities[positions[k]] = values[k]);
            DenseVector chances = new DenseVector(probabilities);
            double[] logarithms = Arrays.stream(probabilities)
                    .map(p -> Math.log(Math.max(p, Double.MIN_NORMAL)))
                    .toArray();
            return RowFactory.create(
                    indices,
                    (double) chances.argmax(),
                    model.likeliest(values),
                    chances,
                    new DenseVector(logarithms),
                    parts);
        }

        private DenseVector parts(CodedRow row, double[] values) {
            Explanation why = model.explainer().of(row, Explainer.usualEvent(values));
            return new DenseVector(Doubles.concat(Doubles.toArray(why.parts()), new double[] {why.base()}));
        }
    }
}
