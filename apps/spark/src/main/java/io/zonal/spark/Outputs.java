package io.zonal.spark;

import java.util.List;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.param.ParamPair;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The columns that a model adds. */
final class Outputs {
    private Outputs() {}

    static ParamPair<?>[] defaults(ZonalParams stage) {
        return new ParamPair<?>[] {
            stage.inputCols().w(new String[] {"features"}),
            stage.predictionCol().w("prediction"),
            stage.indicesCol().w("indices"),
            stage.probabilityCol().w("probability")
        };
    }

    static StructType of(ZonalParams stage, boolean hasClasses) {
        StructType added = new StructType()
                .add(stage.getOrDefault(stage.indicesCol()), SQLDataTypes.VectorType())
                .add(
                        stage.getOrDefault(stage.predictionCol()),
                        hasClasses ? DataTypes.StringType : DataTypes.DoubleType);
        return hasClasses ? added.add(stage.getOrDefault(stage.probabilityCol()), SQLDataTypes.VectorType()) : added;
    }

    static StructType after(StructType schema, StructType added) {
        StructType result = schema;
        for (StructField field : added.fields()) {
            if (List.of(result.fieldNames()).contains(field.name())) {
                throw new IllegalArgumentException("there is already a column '" + field.name() + "'");
            }
            result = result.add(field);
        }
        return result;
    }
}
