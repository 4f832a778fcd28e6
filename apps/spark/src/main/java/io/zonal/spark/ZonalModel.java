package io.zonal.spark;

import io.zonal.runner.Model;
import java.util.List;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.param.ParamPair;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;
import scala.jdk.javaapi.CollectionConverters;

/** Adds a model's indices and predictions to a DataFrame. They are null in a row that it cannot score. */
public final class ZonalModel extends org.apache.spark.ml.Model<ZonalModel>
        implements ZonalParams, DefaultParamsWritable {
    private static final long serialVersionUID = 1;

    private final String uid;

    /** For Spark, when it loads or copies a stage. */
    public ZonalModel(String uid) {
        this.uid = uid;
        setDefault(CollectionConverters.asScala(List.<ParamPair<?>>of(Outputs.defaults(this)))
                .toSeq());
    }

    /** Wraps a model, such as one that {@code zonal fit --model} saved. Its predictors are found by name. */
    public static ZonalModel of(Model model) {
        ZonalModel stage = new ZonalModel(Identifiable.randomUID("zonal"));
        return (ZonalModel) stage.set(stage.modelJson(), model.toJson());
    }

    /** Returns the reader of saved stages. */
    public static MLReader<ZonalModel> read() {
        return new DefaultParamsReader<>();
    }

    /** The text of the model's file, which is saved with the stage. */
    public Param<String> modelJson() {
        return new Param<>(this, "modelJson", "the model, as zonal fit --model writes it");
    }

    /** Returns the model, which can be saved for {@code zonal predict}. */
    public Model model() {
        return Model.fromJson(getOrDefault(modelJson()));
    }

    @Override
    public Dataset<Row> transform(Dataset<?> frame) {
        transformSchema(frame.schema());
        StructType added = Outputs.of(this, !model().classes().isEmpty());
        return frame.withColumn(
                        uid, Scorer.of(getOrDefault(modelJson()), frame, List.of(getOrDefault(inputCols())), added))
                .select(functions.col("*"), functions.col(uid + ".*"))
                .drop(uid);
    }

    @Override
    public StructType transformSchema(StructType schema) {
        return Outputs.after(schema, Outputs.of(this, !model().classes().isEmpty()));
    }

    @Override
    public ZonalModel copy(ParamMap extra) {
        return this.<ZonalModel>defaultCopy(extra).setParent(parent());
    }

    @Override
    public String uid() {
        return uid;
    }
}
