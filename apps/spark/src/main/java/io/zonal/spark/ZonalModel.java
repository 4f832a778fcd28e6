package io.zonal.spark;

import com.google.common.primitives.Doubles;
import io.zonal.api.data.TableBuilder;
import io.zonal.runner.Model;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.param.ParamPair;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;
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
        Model model = model();

        StructType added = Outputs.of(this, !model.classes().isEmpty());
        return frame.withColumn(
                        uid,
                        functions
                                .udf(new Scorer(getOrDefault(modelJson())), added)
                                .apply(Predictors.toApply(frame, model, List.of(getOrDefault(inputCols())))
                                        .array()))
                .select(functions.col("*"), functions.col(uid + ".*"))
                .drop(uid);
    }

    private static final class Scorer implements UDF1<Seq<Double>, Row> {
        private static final long serialVersionUID = 1;

        private final String json;
        private transient @Nullable Model parsed;

        Scorer(String json) {
            this.json = json;
        }

        @Override
        public @Nullable Row call(Seq<Double> cells) {
            Model model = parsed == null ? Model.fromJson(json) : parsed;
            parsed = model;
            double[] x = Doubles.toArray(CollectionConverters.asJava(cells));
            if (!Arrays.stream(x).allMatch(value -> Math.abs(value) <= TableBuilder.MAX_MAGNITUDE)) {
                return null;
            }
            DenseVector indices = new DenseVector(model.project(x));
            return model.classes().isEmpty()
                    ? RowFactory.create(indices, model.predict(x))
                    : RowFactory.create(indices, model.classify(x), new DenseVector(model.probabilities(x)));
        }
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
