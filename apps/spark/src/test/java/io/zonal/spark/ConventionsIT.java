package io.zonal.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.BadInputException;
import io.zonal.spark.frames.Attributes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.evaluation.BinaryClassificationEvaluator;
import org.apache.spark.ml.evaluation.MulticlassClassificationEvaluator;
import org.apache.spark.ml.evaluation.RegressionEvaluator;
import org.apache.spark.ml.feature.IndexToString;
import org.apache.spark.ml.feature.StringIndexer;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The stages behave as Spark ML's own do. */
@Isolated("A JVM has one Spark context at a time.")
@Execution(ExecutionMode.SAME_THREAD)
class ConventionsIT {
    private static final Semaphore STARTED = new Semaphore(0);
    private static final Semaphore KILLED = new Semaphore(0);

    private static SparkSession spark;

    /** The target is x1 + 2 x2, plus an effect of the site that does not follow how often it occurs. */
    private static Dataset<Row> frame;

    private static ZonalModel ofColumns;

    @BeforeAll
    static void start() {
        spark = SparkSession.builder().master("local[2]").appName("conventions").getOrCreate();
        frame = spark.range(0, 600, 1, 2)
                .selectExpr(
                        "id",
                        "randn(1) as x1",
                        "randn(20) as x2",
                        "elt(int(id % 6) + 1, 'a', 'a', 'a', 'b', 'b', 'c') as site")
                .withColumn("label", functions.expr("x1 + 2 * x2"))
                .withColumn("y", functions.expr("label + if(site = 'b', 5, 0)"))
                .cache();
        ofColumns = linear("x1", "x2").fit(frame);
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    private static ZonalEstimator linear(String... inputs) {
        return new ZonalEstimator().setEstimator("linear").setInputCols(inputs);
    }

    private static Dataset<Row> indexed(Dataset<Row> rows, String input, String output) {
        return new StringIndexer()
                .setInputCol(input)
                .setOutputCol(output)
                .fit(rows)
                .transform(rows);
    }

    private static Dataset<Row> withUnnamed(Dataset<Row> rows, String entries) {
        return rows.withColumn(
                "features", org.apache.spark.ml.functions.array_to_vector(functions.expr("array(" + entries + ")")));
    }

    private static double error(Dataset<Row> scored, String label) {
        return new RegressionEvaluator().setLabelCol(label).evaluate(scored);
    }

    @Test
    void indexedPredictorsAreLevelsInAColumnOrAVector(@TempDir Path folder) throws IOException {
        Dataset<Row> rows = new VectorAssembler()
                .setInputCols(new String[] {"x1", "x2", "place"})
                .setOutputCol("features")
                .transform(indexed(frame, "site", "place"));
        Dataset<Row> withoutMetadata =
                withUnnamed(rows.withColumn("place", functions.expr("place + 0")), "x1, x2, place");
        for (ZonalEstimator stage : List.of(linear("x1", "x2", "place"), linear("features"))) {
            stage.setLabelCol("y").fit(rows).write().overwrite().save(folder.toString());
            ZonalModel model = ZonalModel.load(folder.toString());
            assertThat(model.model().features()).containsExactly("x1", "x2", "place=b", "place=c");
            assertThat(error(model.transform(rows), "y")).isLessThan(0.05);
            assertThat(error(model.transform(withoutMetadata), "y")).isLessThan(0.05);
        }
    }

    /** Twelve classes do not sort as their names do, and the fit sees none of the last. */
    @Test
    void indexedClassesKeepTheirNumbers() {
        Dataset<Row> rows = indexed(
                frame.withColumn("band", functions.expr("concat('b', int(least(11, greatest(0, 6 + 3 * x1))))")),
                "band",
                "class");
        ZonalEstimator stage = linear("x1", "x2").setEstimator("sir").setLabelCol("class");
        ZonalModel model = stage.fit(rows.filter("class < 11"));
        Dataset<Row> scored = model.transform(rows);

        assertThat(scored.schema()).isEqualTo(model.transformSchema(rows.schema()));
        assertThat(scored.columns())
                .isEqualTo(stage.transformSchema(rows.schema()).fieldNames());
        assertThat(Stream.of("indices", "probability", "rawPrediction")
                        .map(name -> Attributes.size(scored.schema().apply(name))))
                .containsExactly(1, 12, 12);
        Dataset<Row> named = new IndexToString()
                .setInputCol("prediction")
                .setOutputCol("guess")
                .transform(scored);
        assertThat(named.filter("guess = band").count()).isGreaterThan(480);
        assertThat(scored.collectAsList()).allSatisfy(row -> {
            Vector chances = row.getAs("probability");
            assertThat(chances.apply(11)).isZero();
            assertThat(row.<Double>getAs("prediction")).isEqualTo((double) chances.argmax());
            assertThat(Math.exp(row.<Vector>getAs("rawPrediction").apply(10)))
                    .isCloseTo(chances.apply(10), within(1e-12));
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"double(x1 > 0)", "int(x1 > 0)", "x1 > 0", "cast(int(x1 > 0) as decimal(3, 2))"})
    void theFamilyDeclaresClasses(String label) {
        Dataset<Row> rows = frame.withColumn("label", functions.expr(label));
        Dataset<Row> scored = linear("x1", "x2")
                .setFamily("binomial")
                .fit(rows)
                .transform(rows)
                .withColumn("label", functions.expr("double(label)"));
        assertThat(new BinaryClassificationEvaluator().evaluate(scored)).isGreaterThan(0.99);
        assertThat(new MulticlassClassificationEvaluator()
                        .setMetricName("logLoss")
                        .evaluate(scored))
                .isLessThan(0.15);
    }

    @Test
    void declaredClassesMustBeNumberedFromZero() {
        assertThatThrownBy(
                        () -> linear("x1").setFamily("binomial").fit(frame.withColumn("label", functions.signum("x1"))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("numbered 0, 1", "-1");
    }

    @Test
    void classesOfTextKeepTheirColumnsAndGiveNumbersOnRequest() {
        Dataset<Row> rows = frame.selectExpr("x1", "if(x1 > 0, 'yes', 'no') as label", "double(x1 > 0) as truth");
        ZonalModel model = linear("x1").fit(rows);
        assertThat(model.transform(rows).columns())
                .containsExactly("x1", "label", "truth", "indices", "prediction", "probability");
        Dataset<Row> scored = model.setRawPredictionCol("rawPrediction")
                .setPredictionIndexCol("number")
                .transform(rows);
        assertThat(new BinaryClassificationEvaluator().setLabelCol("truth").evaluate(scored))
                .isGreaterThan(0.99);
        assertThat(new MulticlassClassificationEvaluator()
                        .setLabelCol("truth")
                        .setPredictionCol("number")
                        .evaluate(scored))
                .isGreaterThan(0.97);
    }

    @Test
    void aParameterMapOfTheEstimatorReachesItsModel() {
        ZonalEstimator stage = linear("x1", "x2");
        ParamMap renamed = new ParamMap().put(stage.predictionCol(), "a.b").put(stage.indicesCol(), "");
        assertThat(stage.fit(frame).transform(frame.select("x1", "x2"), renamed).columns())
                .containsExactly("x1", "x2", "a.b");
    }

    @Test
    void aModelReadsOtherInputsInThePlacesOfItsOwn() {
        Dataset<Row> rows = frame.selectExpr("x1 as other", "0.0 as x1", "x2", "label");
        assertThat(error(
                        ofColumns
                                .copy(ParamMap.empty())
                                .setInputCols("other", "x2")
                                .transform(rows),
                        "label"))
                .isLessThan(0.05);
    }

    @Test
    void rowsThatCannotBeScoredAreKeptSkippedOrRefused() {
        Dataset<Row> rows = frame.withColumn("x1", functions.expr("if(id < 7, null, x1)"));
        ZonalModel model = ofColumns.copy(ParamMap.empty());
        assertThat(model.transform(rows).filter("prediction is null").count()).isEqualTo(7);
        assertThat(model.setHandleInvalid("skip").transform(rows).count()).isEqualTo(593);
        assertThatThrownBy(() -> model.setHandleInvalid("error").transform(rows).collectAsList())
                .hasStackTraceContaining("'x1' is missing");
    }

    @Test
    void aMissingOrMistypedColumnShowsInTheSchema() {
        ZonalModel ofVector = linear("features").fit(withUnnamed(frame, "x1, x2"));
        Map.<Runnable, String>of(
                        () -> linear("x1", "x3").transformSchema(frame.schema()), "no column 'x3'",
                        () -> linear("x1").transformSchema(StructType.fromDDL("x1 array<int>, label int")),
                                "'x1' must hold",
                        () -> linear("x1").transformSchema(StructType.fromDDL("x1 int, label date")),
                                "'label' must hold",
                        () -> linear("x1").setWeightCol("site").transformSchema(frame.schema()),
                                "'site' must hold numbers",
                        () -> ofColumns.transformSchema(StructType.fromDDL("x1 int")), "no column 'x2'",
                        () -> ofColumns.transformSchema(StructType.fromDDL("x1 int, x2 string")),
                                "'x2' must hold numbers",
                        () -> ofColumns.transformSchema(StructType.fromDDL("x1 int, x2 int, Prediction int")),
                                "already a column",
                        () -> ofVector.transformSchema(StructType.fromDDL("y int")), "no column 'features'",
                        () -> ofVector.transformSchema(StructType.fromDDL("features int")), "must hold vectors",
                        () -> ofVector.transformSchema(
                                        new StructType().add(new AttributeGroup("features", 3).toStructField())),
                                "have 3 entries")
                .forEach((check, message) -> assertThatThrownBy(check::run).hasMessageContaining(message));
        assertThatThrownBy(() -> ofVector.transform(withUnnamed(frame, "x1")).collectAsList())
                .hasStackTraceContaining("a vector of 1 predictors, not 2");
    }

    @Test
    void namesFollowSparksCaseSensitivity() {
        Dataset<Row> capitals = frame.selectExpr("x1 as X1", "x2 as X2", "label");
        assertThat(error(linear("x1", "X2").setLabelCol("LABEL").fit(capitals).transform(frame), "label"))
                .isLessThan(0.05);
        spark.conf().set("spark.sql.caseSensitive", true);
        try {
            assertThatThrownBy(() -> ofColumns.transformSchema(capitals.schema()))
                    .hasMessageContaining("no column 'x1'");
        } finally {
            spark.conf().unset("spark.sql.caseSensitive");
        }
    }

    @Test
    void anUnnamedVectorAndColumnsCalledX1AreKeptApart() {
        Dataset<Row> swapped = withUnnamed(frame, "x2, x1");
        assertThat(error(ZonalModel.of(ofColumns.model()).transform(swapped), "label"))
                .isLessThan(0.05);
        assertThat(error(
                        ZonalModel.of(ofColumns.model())
                                .transform(withUnnamed(frame, "x1, x2").drop("x1", "x2")),
                        "label"))
                .isLessThan(0.05);
        assertThat(error(linear("features").fit(swapped).transform(swapped), "label"))
                .isLessThan(0.05);
        Dataset<Row> rows = withUnnamed(frame, "x2, label");
        assertThat(error(linear("features").setLabelCol("x1").fit(rows).transform(rows), "x1"))
                .isLessThan(0.05);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    @Timeout(120)
    void aCancelledFitEndsItsJob(boolean byInterrupt) throws InterruptedException {
        Dataset<Row> endless = frame.coalesce(1)
                .filter((FilterFunction<Row>) row -> {
                    STARTED.release();
                    while (!TaskContext.get().isInterrupted()) {
                        LockSupport.parkNanos(1_000_000);
                    }
                    KILLED.release();
                    throw new IllegalStateException("killed");
                })
                .coalesce(1);
        FutureTask<ZonalModel> fit = new FutureTask<>(() -> {
            spark.sparkContext().setJobGroup("mine", "a fit", false);
            return linear("x1").fit(endless);
        });
        Thread thread = new Thread(fit);
        thread.start();
        STARTED.acquire();
        if (byInterrupt) {
            thread.interrupt();
        } else {
            spark.sparkContext().cancelJobGroup("mine");
        }
        KILLED.acquire();
        assertThatThrownBy(fit::get).hasCauseInstanceOf(CancellationException.class);
    }

    @Test
    void aLabelOfZerosAndOnesGivesWhatTheEvaluatorsExpect() {
        Dataset<Row> binary = frame.withColumn("label", functions.expr("if(label > 0, 1.0d, 0.0d)"));
        Dataset<Row> scored = linear("x1", "x2").fit(binary).transform(binary);

        assertThat(scored.columns()).contains("probability", "rawPrediction");
        assertThat(new MulticlassClassificationEvaluator()
                        .setMetricName("accuracy")
                        .evaluate(scored))
                .isGreaterThan(0.95);
    }

    @Test
    void aLabelOfOtherWholeNumbersStaysANumber() {
        Dataset<Row> stars = frame.withColumn("label", functions.expr("round(x1)"));

        assertThat(linear("x1", "x2").fit(stars).model().classes()).isEmpty();
    }

    @Test
    void timeStampsAndLongKeysArePredictors() {
        Dataset<Row> rows = frame.selectExpr(
                "x1",
                "timestamp_seconds(1700000000 + 3600 * id) as pickup",
                "9007199254740992 + id % 2 as account",
                "x1 + id / 100 + 5 * (id % 2) as label");
        ZonalModel model = linear("x1", "pickup", "account").fit(rows);

        assertThat(model.model().features()).contains("pickup (trend)", "pickup (hour)", "account=9007199254740993");
        assertThat(error(model.transform(rows), "label")).isLessThan(0.05);
    }

    @Test
    void aConstraintHoldsAndThePartsAddUp() {
        ZonalModel model = new ZonalEstimator()
                .setInputCols("x1", "x2")
                .setMonotone("x1:down")
                .setPartsCol("parts")
                .fit(frame);
        Dataset<Row> scored = model.transform(frame);
        assertThat(model.model().predict(new double[] {1, 0}))
                .isLessThanOrEqualTo(model.model().predict(new double[] {-1, 0}));
        assertThat(scored.schema()).isEqualTo(model.transformSchema(frame.schema()));
        assertThat(AttributeGroup.fromStructField(scored.schema().apply("parts"))
                        .indexOf("base"))
                .isEqualTo(model.model().columns().size());
        assertThat(scored.collectAsList())
                .allSatisfy(row -> assertThat(
                                Arrays.stream(row.<Vector>getAs("parts").toArray())
                                        .sum())
                        .isCloseTo(row.<Double>getAs("prediction"), within(1e-9)));
    }
}
