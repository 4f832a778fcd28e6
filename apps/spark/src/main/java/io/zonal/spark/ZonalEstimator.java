package io.zonal.spark;

import io.zonal.api.spi.Effort;
import io.zonal.runner.Curves;
import io.zonal.runner.Family;
import io.zonal.runner.Fit;
import io.zonal.runner.FitOptions;
import io.zonal.runner.Zonal;
import io.zonal.spark.frames.FrameSource;
import io.zonal.spark.frames.Jobs;
import io.zonal.spark.frames.StageColumns;
import io.zonal.tables.Missing;
import io.zonal.tables.TrainingData;
import java.util.Optional;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.types.StructType;

/** Finds the directions that a DataFrame's label depends on. Its warnings are logged, and an interrupt cancels its jobs. */
public final class ZonalEstimator extends org.apache.spark.ml.Estimator<ZonalModel>
        implements ZonalFitParams, DefaultParamsWritable {
    private static final long serialVersionUID = 1;

    private final String uid;

    /** Starts from the defaults of {@code zonal fit}. */
    public ZonalEstimator() {
        this(Identifiable.randomUID("zonal"));
    }

    /** For Spark, when it loads or copies a stage. */
    public ZonalEstimator(String uid) {
        this.uid = uid;
        setDefault(Defaults.ofBoth(this));
        setDefault(Defaults.ofFit(this));
    }

    /** Returns the reader of saved estimators. */
    public static MLReader<ZonalEstimator> read() {
        return new DefaultParamsReader<>();
    }

    /** Reads a saved estimator. */
    public static ZonalEstimator load(String path) {
        return read().load(path);
    }

    @Override
    public ZonalModel fit(Dataset<?> frame) {
        transformSchema(frame.schema());
        try (Zonal zonal = Zonal.create();
                Jobs jobs = new Jobs(frame.sparkSession())) {
            zonal.check(options());
            StageColumns named = NamedColumns.of(this, frame.schema()).withNamedEntries(frame, jobs);
            boolean mayBeClasses =
                    getFamily().equals("auto") && getExposureCol().isEmpty() && !isSet(link());
            StageColumns columns = mayBeClasses ? named.withClassesIfBinary(frame, jobs) : named;
            FrameSource source = columns.source(frame, jobs);
            TrainingData rows = source.read();
            StructType trained = columns.trainingSchema(source.classes());
            Fit fit = zonal.fit(rows, options());
            fit.warnings().forEach(log()::warn);
            return copyValues(ZonalModel.of(uid, fit.model(), trained).setParent(this), ParamMap.empty());
        }
    }

    private FitOptions options() {
        FitOptions options = FitOptions.defaults()
                .withEstimator(getEstimator())
                .withSeed(getSeed())
                .withIndependentRows(getIndependent())
                .withFamily(EnumParams.constant(Family.class, getFamily()))
                .withEffort(EnumParams.constant(Effort.class, getEffort()))
                .withSpectrum(0);
        for (String held : getMonotone()) {
            options = options.withMonotone(held);
        }
        options = isSet(rank()) ? options.withRank(getRank()) : options;
        options = isSet(missing()) ? options.withMissing(EnumParams.constant(Missing.class, getMissing())) : options;
        options = isSet(curves()) ? options.withCurves(EnumParams.constant(Curves.class, getCurves())) : options;
        options = isSet(link()) ? options.withLink(getLink()) : options;
        return isSet(transformation()) ? options.withTransformation(getTransformation()) : options;
    }

    @Override
    public StructType transformSchema(StructType schema) {
        return new Outputs(this, schema, NamedColumns.of(this, schema).label(), Optional.empty()).schema();
    }

    @Override
    public ZonalEstimator copy(ParamMap extra) {
        return defaultCopy(extra);
    }

    @Override
    public String uid() {
        return uid;
    }

    /** Sets {@link #inputCols}. */
    public ZonalEstimator setInputCols(String... values) {
        return (ZonalEstimator) set(inputCols(), values);
    }

    /** Sets {@link #inputCols} to one column, as Spark's own predictors spell it. */
    public ZonalEstimator setFeaturesCol(String value) {
        return setInputCols(value);
    }

    /** Sets {@link #predictionCol}. */
    public ZonalEstimator setPredictionCol(String value) {
        return (ZonalEstimator) set(predictionCol(), value);
    }

    /** Sets {@link #indicesCol}. */
    public ZonalEstimator setIndicesCol(String value) {
        return (ZonalEstimator) set(indicesCol(), value);
    }

    /** Sets {@link #probabilityCol}. */
    public ZonalEstimator setProbabilityCol(String value) {
        return (ZonalEstimator) set(probabilityCol(), value);
    }

    /** Sets {@link #rawPredictionCol}. */
    public ZonalEstimator setRawPredictionCol(String value) {
        return (ZonalEstimator) set(rawPredictionCol(), value);
    }

    /** Sets {@link #predictionIndexCol}. */
    public ZonalEstimator setPredictionIndexCol(String value) {
        return (ZonalEstimator) set(predictionIndexCol(), value);
    }

    /** Sets {@link #handleInvalid}. */
    public ZonalEstimator setHandleInvalid(String value) {
        return (ZonalEstimator) set(handleInvalid(), value);
    }

    /** Sets {@link #labelCol}. */
    public ZonalEstimator setLabelCol(String value) {
        return (ZonalEstimator) set(labelCol(), value);
    }

    /** Sets {@link #groupCol}. */
    public ZonalEstimator setGroupCol(String value) {
        return (ZonalEstimator) set(groupCol(), value);
    }

    /** Sets {@link #timeCol}. */
    public ZonalEstimator setTimeCol(String value) {
        return (ZonalEstimator) set(timeCol(), value);
    }

    /** Sets {@link #weightCol}. */
    public ZonalEstimator setWeightCol(String value) {
        return (ZonalEstimator) set(weightCol(), value);
    }

    /** Sets {@link #countCol}. */
    public ZonalEstimator setCountCol(String value) {
        return (ZonalEstimator) set(countCol(), value);
    }

    /** Sets {@link #exposureCol}. */
    public ZonalEstimator setExposureCol(String value) {
        return (ZonalEstimator) set(exposureCol(), value);
    }

    /** Sets {@link #offsetCol}. */
    public ZonalEstimator setOffsetCol(String value) {
        return (ZonalEstimator) set(offsetCol(), value);
    }

    /** Sets {@link #naValues}. */
    public ZonalEstimator setNaValues(String... values) {
        return (ZonalEstimator) set(naValues(), values);
    }

    /** Sets {@link #independent}. */
    public ZonalEstimator setIndependent(boolean value) {
        return (ZonalEstimator) set(independent(), value);
    }

    /** Sets {@link #effort}. */
    public ZonalEstimator setEffort(String value) {
        return (ZonalEstimator) set(effort(), value);
    }

    /** Sets {@link #estimator}. */
    public ZonalEstimator setEstimator(String value) {
        return (ZonalEstimator) set(estimator(), value);
    }

    /** Sets {@link #link}. */
    public ZonalEstimator setLink(String value) {
        return (ZonalEstimator) set(link(), value);
    }

    /** Sets {@link #transformation}. */
    public ZonalEstimator setTransformation(String value) {
        return (ZonalEstimator) set(transformation(), value);
    }

    /** Sets {@link #missing}. */
    public ZonalEstimator setMissing(String value) {
        return (ZonalEstimator) set(missing(), value);
    }

    /** Sets {@link #curves}. */
    public ZonalEstimator setCurves(String value) {
        return (ZonalEstimator) set(curves(), value);
    }

    /** Sets {@link #family}. */
    public ZonalEstimator setFamily(String value) {
        return (ZonalEstimator) set(family(), value);
    }

    /** Sets {@link #rank}. */
    public ZonalEstimator setRank(int value) {
        return (ZonalEstimator) set(rank(), value);
    }

    /** Sets {@link #seed}. */
    public ZonalEstimator setSeed(long value) {
        return (ZonalEstimator) set(seed(), value);
    }

    /** Sets {@link #partsCol}. */
    public ZonalEstimator setPartsCol(String value) {
        return (ZonalEstimator) set(partsCol(), value);
    }

    /** Sets {@link #monotone}. */
    public ZonalEstimator setMonotone(String... values) {
        return (ZonalEstimator) set(monotone(), values);
    }
}
