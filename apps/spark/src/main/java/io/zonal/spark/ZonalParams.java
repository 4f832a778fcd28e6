package io.zonal.spark;

import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;
import org.apache.spark.ml.param.StringArrayParam;

/** The parameters that {@link ZonalEstimator} and {@link ZonalModel} share. Set them with {@code set(param, value)}. */
public interface ZonalParams extends Params {
    /** The predictors: columns of numbers, text or vectors. By default, {@code features}. */
    default StringArrayParam inputCols() {
        return new StringArrayParam(this, "inputCols", "the predictors: columns of numbers, text or vectors");
    }

    /** The mean of the target, or the likeliest class. By default, {@code prediction}. */
    default Param<String> predictionCol() {
        return new Param<>(this, "predictionCol", "the mean of the target, or the likeliest class");
    }

    /** The vector of indices. By default, {@code indices}. */
    default Param<String> indicesCol() {
        return new Param<>(this, "indicesCol", "the vector of indices");
    }

    /** The vector of the classes' probabilities, if the target has classes. By default, {@code probability}. */
    default Param<String> probabilityCol() {
        return new Param<>(this, "probabilityCol", "the vector of the classes' probabilities");
    }
}
