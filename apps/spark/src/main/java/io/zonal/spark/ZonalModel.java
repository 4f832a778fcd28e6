package io.zonal.spark;

import com.google.common.collect.Streams;
import io.zonal.runner.Model;
import io.zonal.spark.frames.Attributes;
import io.zonal.spark.frames.InvalidRows;
import io.zonal.spark.frames.Label;
import io.zonal.spark.frames.ModelInputs;
import io.zonal.spark.frames.Schemas;
import io.zonal.spark.frames.Scorer;
import io.zonal.spark.frames.StageModel;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.jdk.javaapi.OptionConverters;

/** Adds a model's indices and predictions to a DataFrame. */
public final class ZonalModel extends org.apache.spark.ml.Model<ZonalModel>
        implements ZonalParams, DefaultParamsWritable {
    private static final long serialVersionUID = 1;

    private final String uid;

    /** For Spark, when it loads or copies a stage. */
    public ZonalModel(String uid) {
        this.uid = uid;
        setDefault(Defaults.ofBoth(this));
    }

    /** Wraps a model, such as one that {@code zonal fit --model} saved. Its predictors are found by name. */
    public static ZonalModel of(Model model) {
        return of(Identifiable.randomUID("zonal"), model, new StructType());
    }

    static ZonalModel of(String uid, Model model, StructType trained) {
        ZonalModel stage = new ZonalModel(uid);
        return (ZonalModel) stage.set(stage.modelJson(), model.toJson()).set(stage.trainingSchema(), trained.json());
    }

    /** Returns the reader of saved stages. */
    public static MLReader<ZonalModel> read() {
        return new DefaultParamsReader<>();
    }

    /** Reads a saved stage. */
    public static ZonalModel load(String path) {
        return read().load(path);
    }

    /** The text of the model's file, which is saved with the stage. */
    public Param<String> modelJson() {
        return new Param<>(this, "modelJson", "the model, as zonal fit --model writes it");
    }

    /** The inputs and then the label of the fit, with their metadata, which are saved with the stage. */
    public Param<String> trainingSchema() {
        return new Param<>(this, "trainingSchema", "the inputs and then the label of the fit, as a schema in JSON");
    }

    /** Returns the model, which can be saved for {@code zonal predict}. */
    public Model model() {
        return Model.fromJson(getOrDefault(modelJson()));
    }

    @Override
    public Dataset<Row> transform(Dataset<?> frame) {
        StageModel model = new StageModel(getOrDefault(modelJson()));
        Outputs outputs = outputs(model, frame.schema());
        ModelInputs inputs = inputs(model, frame.schema(), vector -> Attributes.sizeInFirstRow(frame, vector));
        InvalidRows invalid = EnumParams.constant(InvalidRows.class, getHandleInvalid());
        Column results =
                Scorer.of(model, label(model), inputs, invalid, !getPartsCol().isEmpty());
        return outputs.addTo(frame, results, invalid == InvalidRows.SKIP);
    }

    @Override
    public StructType transformSchema(StructType schema) {
        StageModel model = new StageModel(getOrDefault(modelJson()));
        // Without a job, a vector of unknown size is taken to be long enough.
        inputs(model, schema, vector -> model.featureCount());
        return outputs(model, schema).schema();
    }

    private ModelInputs inputs(StageModel model, StructType schema, ToIntFunction<StructField> sizeOf) {
        return new ModelInputs(
                model,
                schema,
                List.of(getInputCols()),
                trained().map(columns -> columns.subList(0, Math.max(0, columns.size() - 1))),
                sizeOf);
    }

    private Outputs outputs(StageModel model, StructType schema) {
        return new Outputs(this, schema, label(model), Optional.of(model));
    }

    private Label label(StageModel model) {
        List<String> classes = model.classes();
        return classes.isEmpty()
                ? new Label.Numeric()
                : trained()
                        .flatMap(columns -> Streams.findLast(columns.stream()))
                        .filter(Schemas::isNumber)
                        .map(labels -> Label.of(labels, true))
                        .orElse(new Label.Named(classes));
    }

    private Optional<List<StructField>> trained() {
        return OptionConverters.toJava(get(trainingSchema()))
                .map(json -> List.of(((StructType) DataType.fromJson(json)).fields()));
    }

    @Override
    public ZonalModel copy(ParamMap extra) {
        return this.<ZonalModel>defaultCopy(extra).setParent(parent());
    }

    @Override
    public String uid() {
        return uid;
    }

    /** Sets {@link #inputCols}. */
    public ZonalModel setInputCols(String... values) {
        return (ZonalModel) set(inputCols(), values);
    }

    /** Sets {@link #inputCols} to one column, as Spark's own predictors spell it. */
    public ZonalModel setFeaturesCol(String value) {
        return setInputCols(value);
    }

    /** Sets {@link #predictionCol}. */
    public ZonalModel setPredictionCol(String value) {
        return (ZonalModel) set(predictionCol(), value);
    }

    /** Sets {@link #indicesCol}. */
    public ZonalModel setIndicesCol(String value) {
        return (ZonalModel) set(indicesCol(), value);
    }

    /** Sets {@link #probabilityCol}. */
    public ZonalModel setProbabilityCol(String value) {
        return (ZonalModel) set(probabilityCol(), value);
    }

    /** Sets {@link #rawPredictionCol}. */
    public ZonalModel setRawPredictionCol(String value) {
        return (ZonalModel) set(rawPredictionCol(), value);
    }

    /** Sets {@link #predictionIndexCol}. */
    public ZonalModel setPredictionIndexCol(String value) {
        return (ZonalModel) set(predictionIndexCol(), value);
    }

    /** Sets {@link #handleInvalid}. */
    public ZonalModel setHandleInvalid(String value) {
        return (ZonalModel) set(handleInvalid(), value);
    }

    /** Sets {@link #partsCol}. */
    public ZonalModel setPartsCol(String value) {
        return (ZonalModel) set(partsCol(), value);
    }
}
