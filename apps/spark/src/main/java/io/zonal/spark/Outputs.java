package io.zonal.spark;

import io.zonal.spark.frames.Label;
import io.zonal.spark.frames.Schemas;
import io.zonal.spark.frames.Scorer;
import io.zonal.spark.frames.StageModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.attribute.NumericAttribute;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.param.Param;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The columns that a model adds to a schema. */
final class Outputs {

    private final ZonalParams stage;
    private final List<Column> columns = new ArrayList<>();
    private StructType schema;

    /** Takes the model, if it has been fitted. */
    Outputs(ZonalParams stage, StructType before, Label label, Optional<StageModel> model) {
        this.stage = stage;
        this.schema = before;
        add(stage.getIndicesCol(), Scorer.INDICES, vector(model.map(StageModel::rank)));
        StructField ofClasses = vector(label.classCount());
        if (label instanceof Label.Indexed indexed) {
            StructField index = indexed.attribute().withName(Scorer.NUMBER).toStructField();
            add(stage.getPredictionCol(), Scorer.NUMBER, index);
            addUnlessTaken(stage.probabilityCol(), Scorer.PROBABILITIES, ofClasses);
            addUnlessTaken(stage.rawPredictionCol(), Scorer.LOGARITHMS, ofClasses);
            add(stage.getPredictionIndexCol(), Scorer.NUMBER, index);
        } else if (label instanceof Label.Named named) {
            add(stage.getPredictionCol(), Scorer.CLASS, plain(DataTypes.StringType));
            add(stage.getProbabilityCol(), Scorer.PROBABILITIES, ofClasses);
            add(stage.isSet(stage.rawPredictionCol()) ? stage.getRawPredictionCol() : "", Scorer.LOGARITHMS, ofClasses);
            add(
                    stage.getPredictionIndexCol(),
                    Scorer.NUMBER,
                    named.attribute().withName(Scorer.NUMBER).toStructField());
        } else {
            add(stage.getPredictionCol(), Scorer.NUMBER, plain(DataTypes.DoubleType));
        }
        if (!stage.getPartsCol().isEmpty()) {
            add(stage.getPartsCol(), Scorer.PARTS, model.map(Outputs::parts).orElse(vector(Optional.empty())));
        }
    }

    private static StructField parts(StageModel model) {
        return new AttributeGroup(
                        "any",
                        Stream.concat(
                                        model.explainedColumns().stream().map(name -> "part(" + name + ")"),
                                        Stream.of("base"))
                                .map(NumericAttribute.defaultAttr()::withName)
                                .toArray(Attribute[]::new))
                .toStructField();
    }

    private static StructField plain(DataType type) {
        return DataTypes.createStructField("any", type, true);
    }

    private static StructField vector(Optional<Integer> size) {
        return size.map(known -> new AttributeGroup("any", known).toStructField())
                .orElse(plain(SQLDataTypes.VectorType()));
    }

    /** A pipeline written before these outputs existed may have columns of their default names. */
    private void addUnlessTaken(Param<String> param, String result, StructField like) {
        String name = stage.getOrDefault(param);
        if (stage.isSet(param) || !Schemas.has(schema, name)) {
            add(name, result, like);
        }
    }

    private void add(String name, String result, StructField like) {
        if (name.isEmpty()) {
            return;
        }
        if (Schemas.has(schema, name)) {
            throw new IllegalArgumentException("there is already a column '" + name + "'");
        }
        schema = schema.add(name, like.dataType(), true, like.metadata());
        columns.add(Schemas.column(stage.uid()).getField(result).as(name, like.metadata()));
    }

    StructType schema() {
        return schema;
    }

    /** Adds them to a DataFrame, given the column of a {@link Scorer}. */
    Dataset<Row> addTo(Dataset<?> frame, Column results, boolean dropsUnscored) {
        Dataset<Row> scored = frame.withColumn(stage.uid(), results);
        return (dropsUnscored ? scored.filter(Schemas.column(stage.uid()).isNotNull()) : scored)
                .select(Stream.concat(Stream.of(functions.col("*")), columns.stream())
                        .toArray(Column[]::new))
                .drop(stage.uid());
    }
}
