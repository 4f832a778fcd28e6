package io.zonal.spark;

import io.zonal.api.spi.Effort;
import io.zonal.runner.Curves;
import io.zonal.runner.Family;
import io.zonal.tables.Missing;
import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.LongParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.StringArrayParam;

/** The parameters of a fit. Those without a default leave the choice to it, as the command line does. */
public interface ZonalFitParams extends ZonalParams {
    /** The target: numbers, or classes as text or from StringIndexer. By default, {@code label}. */
    default Param<String> labelCol() {
        return new Param<>(this, "labelCol", "the target: numbers, or classes as text or from StringIndexer");
    }

    /** The column that says which rows belong together. As {@code --group}. */
    default Param<String> groupCol() {
        return new Param<>(this, "groupCol", "the column that says which rows belong together");
    }

    /** The numbers, dates or timestamps that order the rows. As {@code --time}. */
    default Param<String> timeCol() {
        return new Param<>(this, "timeCol", "the numbers, dates or timestamps that order the rows");
    }

    /** The column that says how much each row counts. As {@code --weights}. */
    default Param<String> weightCol() {
        return new Param<>(this, "weightCol", "the column that says how much each row counts");
    }

    /** The column that says how many observations each row stands for. As {@code --counts}. */
    default Param<String> countCol() {
        return new Param<>(this, "countCol", "the column that says how many observations each row stands for");
    }

    /** The column that the mean is in proportion to. As {@code --exposure}. */
    default Param<String> exposureCol() {
        return new Param<>(this, "exposureCol", "the column that the mean is in proportion to");
    }

    /** The column that is added to each prediction, on the family's scale. As {@code --offset}. */
    default Param<String> offsetCol() {
        return new Param<>(this, "offsetCol", "the column that is added to each prediction, on the family's scale");
    }

    /** Further words or numbers that mean 'not measured'. As {@code --na-values}. */
    default StringArrayParam naValues() {
        return new StringArrayParam(this, "naValues", "further words or numbers that mean 'not measured'");
    }

    /** The columns in which the prediction is held to one way, each as {@code COL:up} or {@code COL:down}. As {@code --monotone}. */
    default StringArrayParam monotone() {
        return new StringArrayParam(
                this, "monotone", "the columns in which the prediction is held to one way, each as COL:up or COL:down");
    }

    /** Whether the rows are known to be independent. As {@code --independent}. */
    default BooleanParam independent() {
        return new BooleanParam(this, "independent", "whether the rows are known to be independent");
    }

    /** How much time auto may spend. As {@code --effort}. */
    default Param<String> effort() {
        return EnumParams.param(this, "effort", "how much time auto may spend", Effort.values());
    }

    /** The spec of an estimator or a chain. As {@code --estimator}. */
    default Param<String> estimator() {
        return new Param<>(this, "estimator", "the spec of an estimator or a chain");
    }

    /** The spec of the link, if it is known. As {@code --link}. */
    default Param<String> link() {
        return new Param<>(this, "link", "the spec of the link, if it is known");
    }

    /** The spec of a transformation of the label. As {@code --transform}. */
    default Param<String> transformation() {
        return new Param<>(this, "transformation", "the spec of a transformation of the label");
    }

    /** What to do with a row that lacks a predictor. As {@code --missing}. */
    default Param<String> missing() {
        return EnumParams.param(this, "missing", "what to do with a row that lacks a predictor", Missing.values());
    }

    /** Whether the model bends each numeric column by a curve. As {@code --curves}. */
    default Param<String> curves() {
        return EnumParams.param(
                this, "curves", "whether the model bends each numeric column by a curve", Curves.values());
    }

    /** The law of the target. With {@code binomial} or {@code multinomial}, the numbers 0, 1, ... are classes. */
    default Param<String> family() {
        return EnumParams.param(this, "family", "the law of the target", Family.values());
    }

    /** The number of directions. As {@code --rank}. */
    default IntParam rank() {
        return new IntParam(this, "rank", "the number of directions");
    }

    /** The only source of randomness. As {@code --seed}. */
    default LongParam seed() {
        return new LongParam(this, "seed", "the only source of randomness");
    }

    /** Returns the value of {@link #labelCol}. */
    default String getLabelCol() {
        return getOrDefault(labelCol());
    }

    /** Returns the value of {@link #groupCol}. */
    default String getGroupCol() {
        return getOrDefault(groupCol());
    }

    /** Returns the value of {@link #timeCol}. */
    default String getTimeCol() {
        return getOrDefault(timeCol());
    }

    /** Returns the value of {@link #weightCol}. */
    default String getWeightCol() {
        return getOrDefault(weightCol());
    }

    /** Returns the value of {@link #countCol}. */
    default String getCountCol() {
        return getOrDefault(countCol());
    }

    /** Returns the value of {@link #exposureCol}. */
    default String getExposureCol() {
        return getOrDefault(exposureCol());
    }

    /** Returns the value of {@link #offsetCol}. */
    default String getOffsetCol() {
        return getOrDefault(offsetCol());
    }

    /** Returns the value of {@link #naValues}. */
    default String[] getNaValues() {
        return getOrDefault(naValues());
    }

    /** Returns the value of {@link #independent}. */
    default boolean getIndependent() {
        return (Boolean) getOrDefault(independent());
    }

    /** Returns the value of {@link #effort}. */
    default String getEffort() {
        return getOrDefault(effort());
    }

    /** Returns the value of {@link #estimator}. */
    default String getEstimator() {
        return getOrDefault(estimator());
    }

    /** Returns the value of {@link #link}. */
    default String getLink() {
        return getOrDefault(link());
    }

    /** Returns the value of {@link #transformation}. */
    default String getTransformation() {
        return getOrDefault(transformation());
    }

    /** Returns the value of {@link #missing}. */
    default String getMissing() {
        return getOrDefault(missing());
    }

    /** Returns the value of {@link #curves}. */
    default String getCurves() {
        return getOrDefault(curves());
    }

    /** Returns the value of {@link #family}. */
    default String getFamily() {
        return getOrDefault(family());
    }

    /** Returns the value of {@link #rank}. */
    default int getRank() {
        return (Integer) getOrDefault(rank());
    }

    /** Returns the value of {@link #seed}. */
    default long getSeed() {
        return (Long) getOrDefault(seed());
    }

    /** Returns the value of {@link #monotone}. */
    default String[] getMonotone() {
        return getOrDefault(monotone());
    }
}
