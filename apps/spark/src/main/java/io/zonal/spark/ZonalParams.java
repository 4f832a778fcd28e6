package io.zonal.spark;

import io.zonal.spark.frames.InvalidRows;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;
import org.apache.spark.ml.param.StringArrayParam;

/** The parameters that {@link ZonalEstimator} and {@link ZonalModel} share. An output with an empty name is left out. */
public interface ZonalParams extends Params {
    /** The predictors: columns of numbers, text, booleans or vectors. By default, {@code features}. */
    default StringArrayParam inputCols() {
        return new StringArrayParam(this, "inputCols", "the predictors: columns of numbers, text, booleans or vectors");
    }

    /** The mean of the target, or the likeliest class, spelt as in the label. By default, {@code prediction}. */
    default Param<String> predictionCol() {
        return new Param<>(
                this, "predictionCol", "the mean of the target, or the likeliest class, spelt as in the label");
    }

    /** The vector of indices. By default, {@code indices}. */
    default Param<String> indicesCol() {
        return new Param<>(this, "indicesCol", "the vector of indices");
    }

    /** The vector of the classes' probabilities. By default, {@code probability}. */
    default Param<String> probabilityCol() {
        return new Param<>(this, "probabilityCol", "the vector of the classes' probabilities");
    }

    /** The vector of the logarithms of the classes' probabilities. By default, {@code rawPrediction}; for a label of text, only if it is set. */
    default Param<String> rawPredictionCol() {
        return new Param<>(this, "rawPredictionCol", "the vector of the logarithms of the classes' probabilities");
    }

    /** The position of the likeliest class among the probabilities. By default, none. */
    default Param<String> predictionIndexCol() {
        return new Param<>(this, "predictionIndexCol", "the position of the likeliest class among the probabilities");
    }

    /** The vector of each column's part and then the base, which add up to the score; its attributes name them. By default, none. */
    default Param<String> partsCol() {
        return new Param<>(
                this, "partsCol", "the vector of each column's part and then the base, which add up to the score");
    }

    /** What to do with a row that cannot be scored. It is {@code keep}, which gives nulls and is the default, {@code skip} or {@code error}. */
    default Param<String> handleInvalid() {
        return EnumParams.param(
                this, "handleInvalid", "what to do with a row that cannot be scored", InvalidRows.values());
    }

    /** Returns the value of {@link #inputCols}. */
    default String[] getInputCols() {
        return getOrDefault(inputCols());
    }

    /** Returns the value of {@link #predictionCol}. */
    default String getPredictionCol() {
        return getOrDefault(predictionCol());
    }

    /** Returns the value of {@link #indicesCol}. */
    default String getIndicesCol() {
        return getOrDefault(indicesCol());
    }

    /** Returns the value of {@link #probabilityCol}. */
    default String getProbabilityCol() {
        return getOrDefault(probabilityCol());
    }

    /** Returns the value of {@link #rawPredictionCol}. */
    default String getRawPredictionCol() {
        return getOrDefault(rawPredictionCol());
    }

    /** Returns the value of {@link #predictionIndexCol}. */
    default String getPredictionIndexCol() {
        return getOrDefault(predictionIndexCol());
    }

    /** Returns the value of {@link #handleInvalid}. */
    default String getHandleInvalid() {
        return getOrDefault(handleInvalid());
    }

    /** Returns the value of {@link #partsCol}. */
    default String getPartsCol() {
        return getOrDefault(partsCol());
    }
}
