package io.zonal.spark;

import io.zonal.api.spi.Effort;
import io.zonal.runner.Curves;
import io.zonal.runner.Family;
import io.zonal.runner.Fit;
import io.zonal.runner.FitOptions;
import io.zonal.runner.Zonal;
import io.zonal.tables.Missing;
import io.zonal.tables.Roles;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.LongParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.param.ParamPair;
import org.apache.spark.ml.param.ParamValidators;
import org.apache.spark.ml.param.StringArrayParam;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.types.StructType;
import scala.jdk.javaapi.CollectionConverters;

/** Finds the directions that a DataFrame's label depends on. Its warnings are logged. */
public final class ZonalEstimator extends org.apache.spark.ml.Estimator<ZonalModel>
        implements ZonalParams, DefaultParamsWritable {
    private static final long serialVersionUID = 1;

    private final String uid;

    /** Starts from the defaults of {@code zonal fit}. */
    public ZonalEstimator() {
        this(Identifiable.randomUID("zonal"));
    }

    /** For Spark, when it loads or copies a stage. */
    public ZonalEstimator(String uid) {
        this.uid = uid;
        setDefault(CollectionConverters.asScala(List.<ParamPair<?>>of(Outputs.defaults(this)))
                .toSeq());
        setDefault(labelCol(), "label");
        setDefault(estimator(), "auto");
        setDefault(seed(), 0L);
    }

    /** Returns the reader of saved estimators. */
    public static MLReader<ZonalEstimator> read() {
        return new DefaultParamsReader<>();
    }

    /** The target: numbers, or text for classes. By default, {@code label}. */
    public Param<String> labelCol() {
        return text("labelCol", "the target: numbers, or text for classes");
    }

    /** As {@code --group}. */
    public Param<String> groupCol() {
        return text("groupCol", "the column that says which rows belong together");
    }

    /** As {@code --time}. */
    public Param<String> timeCol() {
        return text("timeCol", "the numbers, dates or timestamps that order the rows");
    }

    /** As {@code --weights}. */
    public Param<String> weightCol() {
        return text("weightCol", "the column that says how much each row counts");
    }

    /** As {@code --na-values}. */
    public StringArrayParam naValues() {
        return new StringArrayParam(this, "naValues", "further words or numbers that mean 'not measured'");
    }

    /** As {@code --independent}. */
    public BooleanParam independent() {
        return new BooleanParam(this, "independent", "whether the rows are known to be independent");
    }

    /** As {@code --effort}. */
    public Param<String> effort() {
        return choice("effort", "how much time auto may spend", Effort.values());
    }

    /** As {@code --estimator}. */
    public Param<String> estimator() {
        return text("estimator", "the spec of an estimator or a chain");
    }

    /** As {@code --link}. */
    public Param<String> link() {
        return text("link", "the spec of the link, if it is known");
    }

    /** As {@code --transform}. */
    public Param<String> transformation() {
        return text("transformation", "the spec of a transformation of the label");
    }

    /** As {@code --missing}: {@code fill} or {@code drop}. */
    public Param<String> missing() {
        return choice("missing", "what to do with a row that lacks a predictor", Missing.values());
    }

    /** As {@code --curves}: {@code auto}, {@code on} or {@code off}. */
    public Param<String> curves() {
        return choice("curves", "whether the model bends each numeric column by a curve", Curves.values());
    }

    /** As {@code --family}. */
    public Param<String> family() {
        return choice("family", "the law of the target", Family.values());
    }

    /** As {@code --rank}. */
    public IntParam rank() {
        return new IntParam(this, "rank", "the number of directions");
    }

    /** As {@code --seed}. */
    public LongParam seed() {
        return new LongParam(this, "seed", "the only source of randomness");
    }

    private Param<String> text(String name, String summary) {
        return new Param<>(this, name, summary);
    }

    private Param<String> choice(String name, String summary, Enum<?>[] values) {
        String[] words = Arrays.stream(values)
                .map(value -> value.name().toLowerCase(Locale.ROOT))
                .toArray(String[]::new);
        return new Param<>(this, name, summary + ": " + String.join(", ", words), ParamValidators.inArray(words));
    }

    private String constant(Param<String> choice) {
        return getOrDefault(choice).toUpperCase(Locale.ROOT);
    }

    /** Sets {@link #inputCols}. */
    public ZonalEstimator setInputCols(String... names) {
        return (ZonalEstimator) set(inputCols(), names);
    }

    /** Sets {@link #labelCol}. */
    public ZonalEstimator setLabelCol(String name) {
        return (ZonalEstimator) set(labelCol(), name);
    }

    /** Sets {@link #groupCol}. */
    public ZonalEstimator setGroupCol(String name) {
        return (ZonalEstimator) set(groupCol(), name);
    }

    /** Sets {@link #timeCol}. */
    public ZonalEstimator setTimeCol(String name) {
        return (ZonalEstimator) set(timeCol(), name);
    }

    /** Sets {@link #weightCol}. */
    public ZonalEstimator setWeightCol(String name) {
        return (ZonalEstimator) set(weightCol(), name);
    }

    /** Sets {@link #estimator}. */
    public ZonalEstimator setEstimator(String spec) {
        return (ZonalEstimator) set(estimator(), spec);
    }

    /** Sets {@link #missing}. */
    public ZonalEstimator setMissing(String rule) {
        return (ZonalEstimator) set(missing(), rule);
    }

    /** Sets {@link #rank}. */
    public ZonalEstimator setRank(int count) {
        return (ZonalEstimator) set(rank(), count);
    }

    @Override
    public ZonalModel fit(Dataset<?> frame) {
        transformSchema(frame.schema());
        try (Zonal zonal = Zonal.create()) {
            zonal.check(options());
            try (FrameSource rows = FrameSource.ofStage(
                    frame, List.of(getOrDefault(inputCols())), getOrDefault(labelCol()), rowColumns(), roles())) {
                Fit fit = zonal.fit(rows.read(), options());
                fit.warnings().forEach(log()::warn);
                return copyValues(ZonalModel.of(fit.model()).setParent(this), ParamMap.empty());
            }
        }
    }

    /** As elsewhere in Spark ML, an empty name is none. */
    private Optional<String> column(Param<String> param) {
        return isSet(param) ? Optional.of(getOrDefault(param)).filter(name -> !name.isEmpty()) : Optional.empty();
    }

    private List<String> rowColumns() {
        return Stream.of(groupCol(), timeCol(), weightCol())
                .flatMap(param -> column(param).stream())
                .toList();
    }

    private Roles roles() {
        Roles roles =
                Roles.defaults().withMissingValues(isSet(naValues()) ? List.of(getOrDefault(naValues())) : List.of());
        roles = column(groupCol()).map(roles::withGroup).orElse(roles);
        roles = column(timeCol()).map(roles::withTime).orElse(roles);
        return column(weightCol()).map(roles::withWeights).orElse(roles);
    }

    private FitOptions options() {
        FitOptions options = FitOptions.defaults()
                .withEstimator(getOrDefault(estimator()))
                .withSeed((Long) getOrDefault(seed()))
                .withIndependentRows(isSet(independent()) && (Boolean) getOrDefault(independent()))
                .withSpectrum(0);
        options = isSet(rank()) ? options.withRank((Integer) getOrDefault(rank())) : options;
        options = isSet(missing()) ? options.withMissing(Missing.valueOf(constant(missing()))) : options;
        options = isSet(curves()) ? options.withCurves(Curves.valueOf(constant(curves()))) : options;
        options = isSet(family()) ? options.withFamily(Family.valueOf(constant(family()))) : options;
        options = isSet(effort()) ? options.withEffort(Effort.valueOf(constant(effort()))) : options;
        options = isSet(link()) ? options.withLink(getOrDefault(link())) : options;
        return isSet(transformation()) ? options.withTransformation(getOrDefault(transformation())) : options;
    }

    @Override
    public StructType transformSchema(StructType schema) {
        List.of(getOrDefault(inputCols())).forEach(name -> FrameLayout.field(schema, name));
        rowColumns().forEach(name -> FrameLayout.field(schema, name));
        return Outputs.after(
                schema, Outputs.of(this, FrameLayout.isText(FrameLayout.field(schema, getOrDefault(labelCol())))));
    }

    @Override
    public ZonalEstimator copy(ParamMap extra) {
        return defaultCopy(extra);
    }

    @Override
    public String uid() {
        return uid;
    }
}
