package io.zonal.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.cli.Main;
import io.zonal.cli.Platform;
import io.zonal.formats.TableFile;
import io.zonal.runner.Fit;
import io.zonal.runner.FitOptions;
import io.zonal.runner.Model;
import io.zonal.runner.Prediction;
import io.zonal.runner.Simulation;
import io.zonal.runner.Zonal;
import io.zonal.spark.frames.FrameSource;
import io.zonal.spark.frames.Jobs;
import io.zonal.spark.frames.Piece;
import io.zonal.spark.submit.Cluster;
import io.zonal.tables.Columns;
import io.zonal.tables.Roles;
import io.zonal.tables.TrainingData;
import io.zonal.tables.Whitening;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.storage.StorageLevel;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs on two executor processes, with Kryo. The driver may receive less than the table, so nothing can gather it. */
class ClusterIT {
    private static final int D = 12;
    private static final Zonal ZONAL = Zonal.create();
    private static final Simulation ROWS = ZONAL.simulate("formula:y=(g*(abs(g)-1.17741)>0)", "gaussian", D, 4000, 1);
    private static final List<String> FEATURES = ROWS.features();
    private static final FitOptions BARE =
            FitOptions.defaults().withModel(false).withSpectrum(0);

    private static SparkSession spark;
    private static Dataset<Row> frame;

    @BeforeAll
    static void start() throws IOException {
        Files.write(Path.of("target/home/RELEASE"), new byte[0]);
        spark = SparkSession.builder()
                .master("local-cluster[2,1,1024]")
                .appName("test")
                .config(
                        "spark.executor.extraClassPath",
                        Path.of("target/zonal-spark-all.jar").toAbsolutePath()
                                + File.pathSeparator
                                + Path.of("target/test-classes").toAbsolutePath())
                .config("spark.scheduler.minRegisteredResourcesRatio", 1)
                .config("spark.scheduler.maxRegisteredResourcesWaitingTime", "120s")
                .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
                .config("spark.driver.maxResultSize", "24m")
                .getOrCreate();
        List<Row> rows = new ArrayList<>();
        ROWS.blocksInOrder()
                .forEachRemaining(block -> IntStream.range(0, block.rows())
                        .forEach(r -> rows.add(RowFactory.create(IntStream.rangeClosed(0, D)
                                .mapToObj(j -> (j < D ? block.column(j) : block.labels())[r])
                                .toArray()))));
        frame = spark.createDataFrame(
                rows, StructType.fromDDL(String.join(" double, ", FEATURES) + " double, y double"));
    }

    @AfterAll
    static void stop() {
        spark.stop();
        ZONAL.close();
    }

    private static Fit fit(Dataset<Row> data, FitOptions options) {
        ZonalEstimator stage = new ZonalEstimator()
                .setInputCols(FEATURES.toArray(String[]::new))
                .setLabelCol("y");
        try (Jobs jobs = new Jobs(spark)) {
            FrameSource source = NamedColumns.of(stage, data.schema()).source(data, jobs);
            TrainingData rows = source.read();
            assertThat(source.backends()).startsWith("vector").doesNotContain("scalar");
            return ZONAL.fit(rows, options);
        }
    }

    private static void assertAgrees(Fit remote, FitOptions options) {
        assertThat(remote.rows()).isEqualTo(ROWS.rows());
        assertThat(ZONAL.overlap(remote.directions(), ZONAL.fit(ROWS, options).directions()))
                .isGreaterThan(0.9999);
    }

    @Test
    void thereAreTwoOtherProcesses() {
        List<Long> processes = JavaSparkContext.fromSparkContext(spark.sparkContext())
                .parallelize(Collections.nCopies(40, 0), 40)
                .map(any -> ProcessHandle.current().pid())
                .collect();
        assertThat(Set.copyOf(processes))
                .hasSize(2)
                .doesNotContain(ProcessHandle.current().pid());
    }

    @ParameterizedTest
    @ValueSource(strings = {"sir", "save", "spectral", "unfolding:degree=3", "unfolding:degree=3,route=matrix-free"})
    void agreesWithTheLocalRun(String estimator) {
        FitOptions options = BARE.withEstimator(estimator).withWhitening(Whitening.ON);
        int cached = spark.sparkContext().getPersistentRDDs().size();
        assertAgrees(fit(frame, options), options);
        assertThat(spark.sparkContext().getPersistentRDDs().size()).isLessThanOrEqualTo(cached);
    }

    @Test
    void groupsTimesAndWeightsAgreeWithTheLocalRun() {
        Dataset<Row> tagged = frame.withColumn("subject", functions.expr("cast(pmod(hash(x1), 50) as string)"))
                .withColumn("day", functions.expr("date_add(date'2020-01-01', pmod(hash(x2), 700))"))
                .withColumn("count", functions.expr("cast(pmod(hash(x3), 4) as double)"))
                .repartition(5);
        List<Row> rows =
                tagged.withColumn("day", functions.col("day").cast("string")).collectAsList();
        Columns.Builder local = Columns.builder();
        Stream.concat(FEATURES.stream(), Stream.of("count", "y"))
                .forEach(name -> local.numbers(
                        name,
                        rows.stream()
                                .mapToDouble(row -> row.<Double>getAs(name))
                                .toArray()));
        Stream.of("subject", "day")
                .forEach(name -> local.text(
                        name,
                        rows.stream()
                                .map(row -> String.valueOf(row.<Object>getAs(name)))
                                .toArray(String[]::new)));
        Roles roles = Roles.defaults()
                .withTarget("y")
                .withCategorical(List.of("y"))
                .withFeatures(FEATURES)
                .withWeights("count");
        Supplier<ZonalEstimator> stage = () -> new ZonalEstimator()
                .setInputCols(FEATURES.toArray(String[]::new))
                .setLabelCol("y")
                .setEstimator("save")
                .setWeightCol("count");
        Map.of(
                        stage.get().setGroupCol("subject"),
                        roles.withGroup("subject"),
                        stage.get().setTimeCol("day"),
                        roles.withTime("day"))
                .forEach((remote, same) -> {
                    Model expected = ZONAL.fit(
                                    TrainingData.of(local.build(), same),
                                    FitOptions.defaults().withEstimator("save"))
                            .model();
                    Model actual = remote.fit(tagged).model();
                    assertThat(ZONAL.overlap(actual.directions(), expected.directions()))
                            .isGreaterThan(1 - 1e-8);
                    assertThat(actual.heldOutQuality().orElseThrow())
                            .isCloseTo(expected.heldOutQuality().orElseThrow(), within(1e-3));
                });
    }

    @Test
    void lopsidedPartitionsNullsAndAFailedTaskChangeNothing(@TempDir Path folder) {
        String marker = folder.resolve("failed").toString();
        Dataset<Row> awkward = frame.union(
                        frame.limit(700).withColumn("x3", functions.lit(null).cast("double")))
                .repartition(9, functions.col("x1").gt(2))
                .filter((FilterFunction<Row>) row -> {
                    if (TaskContext.get().attemptNumber() == 0
                            && row.getDouble(0) > 2
                            && new File(marker).createNewFile()) {
                        throw new IOException("on purpose");
                    }
                    return true;
                });
        FitOptions options = BARE.withEstimator("unfolding:degree=3").withWhitening(Whitening.ON);
        Fit fit = fit(awkward, options);
        assertThat(Path.of(marker)).exists();
        assertThat(fit.warnings()).contains("dropped 700 of 4700 rows for missing values (700 in 'x3')");
        assertAgrees(fit, options);
    }

    /** The table is 62 MB, or 31 MB in floats. */
    @Test
    void aLargeTableIsNeverGathered() {
        Column index = functions.col("x1").plus(functions.col("x2")).divide(Math.sqrt(2));
        Dataset<Row> large = spark.range(0, 600_000, 1, 4)
                .select(IntStream.range(0, D)
                        .mapToObj(j -> functions.randn(1000L * j).as(FEATURES.get(j)))
                        .toArray(Column[]::new))
                .withColumn(
                        "y",
                        functions.signum(index.multiply(functions.abs(index).minus(1.17741))));
        Fit fit = fit(large, FitOptions.defaults());
        assertThat(fit.rank()).isOne();
        assertThat(ZONAL.overlap(fit.directions(), Matrix.of(1, D, (i, j) -> j < 2 ? 1 : 0)))
                .isGreaterThan(0.999);
        assertThatThrownBy(() -> fit(large, BARE.withEstimator("unfolding:route=pairs")))
                .isInstanceOf(BadInputException.class);
    }

    @Test
    void blocksThatSpillToDiskComeBack() {
        Piece.Tally tally = new Piece.Tally(2, 1, List.of(0L), Set.of("any"));
        try (Jobs jobs = new Jobs(spark)) {
            JavaRDD<Piece.Tally> kept =
                    jobs.cache(frame.limit(3).javaRDD().map(row -> tally), StorageLevel.DISK_ONLY());
            assertThat(kept.filter(tally::equals).count()).isEqualTo(3);
        }
    }

    @Test
    void theCommandReadsCsvAsItDoesWithoutSpark(@TempDir Path folder) throws IOException {
        List<String> gaps = List.of("", "NA", "?", "N/A", "null", "NaN", "#DIV/0!");
        List<Row> rows = frame.limit(300).collectAsList();
        Path csv = Files.write(
                folder.resolve("rows.csv"),
                Stream.concat(
                                Stream.of(",dose, code,site,price,y"),
                                IntStream.range(0, rows.size())
                                        .mapToObj(r -> String.join(
                                                ",",
                                                "" + r,
                                                r % 20 == 0
                                                        ? gaps.get(r % 7)
                                                        : rows.get(r).get(0).toString(),
                                                List.of("007", "7", "070").get(r % 3),
                                                r % 23 == 0 ? gaps.get(r % 7) : r % 2 == 0 ? "none" : " east",
                                                "\"$1," + (100 + r * r % 800) + "\"",
                                                "" + (rows.get(r).getDouble(0) + r % 3 + r % 2))))
                        .toList());
        List<Path> models = Stream.of(Platform.LOCAL, new Cluster(spark))
                .map(platform -> {
                    Path saved = folder.resolve(platform == Platform.LOCAL ? "local.json" : "remote.json");
                    assertThat(Main.run(
                                    platform,
                                    "fit",
                                    csv.toString(),
                                    "--categorical",
                                    "code",
                                    "--estimator",
                                    "linear",
                                    "--model",
                                    saved.toString(),
                                    "--quiet"))
                            .isZero();
                    return saved;
                })
                .toList();
        Model local = Model.load(models.get(0));
        Model remote = Model.load(models.get(1));
        assertThat(remote.features())
                .containsExactly("dose", "code=070", "code=7", "site=none", "price")
                .isEqualTo(local.features());
        assertThat(remote.directions().row(0))
                .containsExactly(local.directions().row(0), within(1e-6));
    }

    @Test
    void anOnlineEstimatorGetsASample() {
        assertThat(ZONAL.overlap(fit(frame, BARE.withEstimator("sgd")).directions(), ROWS.directions()))
                .isGreaterThan(0.9);
    }

    @Test
    void aMistakeInATaskComesBackAsItself() {
        assertThatThrownBy(() -> fit(frame.withColumn("x2", functions.lit(Double.POSITIVE_INFINITY)), BARE))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("column 'x2'");
    }

    @Test
    void aPipelineIsSavedLoadedAndGivesItsModel(@TempDir Path folder) throws IOException {
        new Pipeline()
                .setStages(new PipelineStage[] {
                    new VectorAssembler()
                            .setInputCols(FEATURES.toArray(String[]::new))
                            .setOutputCol("features"),
                    new ZonalEstimator()
                            .setLabelCol("y")
                            .setEstimator("unfolding+refine")
                            .setRank(1)
                })
                .save(folder.resolve("pipeline").toString());
        Pipeline.load(folder.resolve("pipeline").toString())
                .fit(frame)
                .save(folder.resolve("fitted").toString());
        PipelineModel fitted = PipelineModel.load(folder.resolve("fitted").toString());
        Model model = ((ZonalModel) fitted.stages()[1]).model();
        assertThat(model.features()).isEqualTo(FEATURES);
        assertThat(ZONAL.overlap(model.directions(), ROWS.directions())).isGreaterThan(0.99);
        Row row = fitted.transform(frame).first();
        double[] x = row.<Vector>getAs("features").toArray();
        assertThat(row.<Double>getAs("prediction")).isEqualTo(Double.valueOf(model.classify(x)));
        assertThat(row.<Vector>getAs("indices").toArray()).isEqualTo(model.project(x));
    }

    @Test
    void modelsOfTextPassToAndFromTheCommandLine(@TempDir Path folder) throws IOException {
        Dataset<Row> mixed = frame.limit(600)
                .selectExpr(
                        "x1 as `a.b`",
                        "if(x2 > 0, 'north', 'south') as site",
                        "if(x1 + sign(x2) + x3 / 9 > 0, 'yes', 'no') as label");
        Path csv = Files.write(
                folder.resolve("rows.csv"),
                Stream.concat(
                                Stream.of("a.b,site,label"),
                                mixed.collectAsList().stream().map(row -> row.mkString(",")))
                        .toList());
        Path saved = folder.resolve("model.json");
        assertThat(Main.run(
                        Platform.LOCAL,
                        "fit",
                        csv.toString(),
                        "--estimator",
                        "sir",
                        "--model",
                        saved.toString(),
                        "--quiet"))
                .isZero();
        Dataset<Row> scored = ZonalModel.of(Model.load(saved))
                .transform(mixed.union(mixed.limit(1).withColumn("site", functions.lit("east"))));
        Model local = Model.load(saved);

        assertThat(scored.collectAsList())
                .hasSize(601)
                .allSatisfy(row -> assertThat(row.<String>getAs("prediction"))
                        .isEqualTo(local.predict(Columns.builder()
                                        .numbers("a.b", row.getDouble(0))
                                        .text("site", row.getString(1))
                                        .build())
                                .rows()
                                .get(0)
                                .likeliestClass()));

        Model remote = new ZonalEstimator()
                .setInputCols("a.b", "site")
                .setEstimator("sir")
                .fit(mixed)
                .model();
        assertThat(ZONAL.overlap(remote.directions(), Model.load(saved).directions()))
                .isGreaterThan(0.9999);
        remote.save(saved);
        Path predictions = folder.resolve("predictions.csv");
        assertThat(Main.run(
                        Platform.LOCAL, "predict", saved.toString(), csv.toString(), "--out", predictions.toString()))
                .isZero();
        assertThat(Files.readAllLines(predictions)).hasSize(601).startsWith("prediction,p(no),p(yes)");
    }

    /** The rows to score have gaps, and one has a level that no fit has seen. */
    @Test
    void theCommandLineTheLibraryAndSparkPredictAlike(@TempDir Path folder) throws IOException {
        Dataset<Row> table = frame.limit(500)
                .selectExpr(
                        "if(x5 > 1, null, x1) as dose",
                        "case when x2 > 2.6 then concat('rare', int(1000 * x2)) when x2 > 0.5 then 'north' when x2 > -1.2 then 'south ' end as site",
                        "if(x6 > 2.5, null, x3 > 0) as treated",
                        "x1 + if(x2 > 0.5, 2, 0) + if(x3 > 0, 1, 0) + if(x5 > 1, 1, 0) + x4 / 4 as label")
                .repartition(3);
        List<Row> training = table.collectAsList();
        List<Row> fresh = Stream.concat(
                        training.stream().limit(50), Stream.of(RowFactory.create(0.5, "east", true, 0.0)))
                .toList();

        Path saved = folder.resolve("model.json");
        Path out = folder.resolve("out.csv");
        assertThat(Main.run(Platform.LOCAL, "fit", csv(training, folder), "--model", saved.toString(), "--quiet"))
                .isZero();
        assertThat(Main.run(Platform.LOCAL, "predict", saved.toString(), csv(fresh, folder), "--out", out.toString()))
                .isZero();
        double[] expected = Files.readAllLines(out).stream()
                .skip(1)
                .mapToDouble(Double::parseDouble)
                .toArray();

        Model library = ZONAL.fit(TrainingData.of(columns(training), "label")).model();
        assertThat(library.predict(columns(fresh)).rows().stream()
                        .mapToDouble(Prediction::mean)
                        .toArray())
                .hasSize(51)
                .containsExactly(expected, within(1e-9));
        ZonalModel remote =
                new ZonalEstimator().setInputCols("dose", "site", "treated").fit(table);
        for (ZonalModel stage : List.of(remote, ZonalModel.of(Model.load(saved)))) {
            assertThat(stage.transform(spark.createDataFrame(fresh, table.schema())).collectAsList().stream()
                            .mapToDouble(row -> row.<Double>getAs("prediction"))
                            .toArray())
                    .containsExactly(expected, within(1e-4));
        }
    }

    private static String csv(List<Row> rows, Path folder) throws IOException {
        Stream<String> lines = rows.stream().map(row -> row.mkString(",").replace("null", ""));
        return Files.write(
                        folder.resolve("rows.csv"),
                        Stream.concat(Stream.of("dose,site,treated,label"), lines)
                                .toList())
                .toString();
    }

    private static Columns columns(List<Row> rows) {
        return Columns.builder()
                .numbers(
                        "dose",
                        rows.stream()
                                .mapToDouble(row -> row.isNullAt(0) ? Double.NaN : row.getDouble(0))
                                .toArray())
                .text("site", rows.stream().map(row -> row.getString(1)).toArray(String[]::new))
                .booleans(
                        "treated",
                        rows.stream().map(row -> row.<Boolean>getAs(2)).toArray(Boolean[]::new))
                .numbers(
                        "label",
                        rows.stream().mapToDouble(row -> row.getDouble(3)).toArray())
                .build();
    }

    /** The fixture's model was fitted to y = x1 + 2 x2, without noise. */
    @Test
    void stagesOfFormatVersionOneOpen() throws IOException {
        Path saved = Path.of("src/test/resources/stages-v1").toAbsolutePath();
        ZonalEstimator estimator =
                ZonalEstimator.read().load(saved.resolve("estimator").toString());
        assertThat(estimator.getOrDefault(estimator.inputCols())).containsExactly("x1", "x2");
        assertThat(estimator.getOrDefault(estimator.estimator())).isEqualTo("sir");
        assertThat(estimator.getOrDefault(estimator.rank())).isEqualTo(2);
        Row scored = ZonalModel.read()
                .load(saved.resolve("model").toString())
                .transform(spark.sql("select 0.25 as x1, 0.5 as x2"))
                .first();
        assertThat(scored.<Double>getAs("prediction")).isBetween(1.24, 1.26);
    }

    @Test
    void theCommandReadsParquet(@TempDir Path folder) throws IOException {
        frame.write().parquet(folder.resolve("rows").toString());
        Path saved = folder.resolve("model.json");
        assertThat(Main.run(
                        new Cluster(spark),
                        "fit",
                        folder.resolve("rows").toString(),
                        "--estimator",
                        "unfolding",
                        "--model",
                        saved.toString()))
                .isZero();
        assertThat(ZONAL.overlap(Model.load(saved).directions(), ROWS.directions()))
                .isGreaterThan(0.95);
        assertThat(Main.run(new Cluster(spark), "fit", folder.resolve("absent").toString()))
                .isEqualTo(2);
    }

    @Test
    void aVectorMayStandBesideOtherColumnsButAWordNotAmongNumbers() {
        Dataset<Row> both = frame.select(
                org.apache
                        .spark
                        .ml
                        .functions
                        .array_to_vector(functions.array("x1", "x2"))
                        .as("v"),
                functions.col("x3"),
                functions.expr("x1 + x3 as label"));
        Row scored = new ZonalEstimator()
                .setInputCols("v", "x3")
                .setEstimator("linear")
                .fit(both)
                .transform(both)
                .first();
        assertThat(scored.<Double>getAs("prediction")).isCloseTo(scored.<Double>getAs("label"), within(0.01));
        Dataset<Row> typo = frame.withColumn("x2", functions.expr("if(x1 > 3, '5o.2', string(round(x2)))"));
        assertThatThrownBy(() -> fit(typo, BARE)).hasMessageContaining("'5o.2'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"snappy", "gzip", "zstd"})
    void parquetFromSparkReadsAsItsCsvDoes(String codec, @TempDir Path folder) throws IOException {
        Dataset<Row> table = frame.selectExpr(
                "if(x1 > 0, 'east', 'west') as site",
                "timestamp_seconds(1.7e9 + 1e6 * x2) as taken",
                "cast(x3 as decimal(9, 3)) as cents",
                "cast(x4 as decimal(30, 6)) as wide",
                "if(x5 > 1, null, x5) as gappy",
                "x6",
                "y + x6 as y");
        table.repartition(3)
                .write()
                .option("compression", codec)
                .option("parquet.block.size", 8192)
                .partitionBy("site")
                .parquet(folder.resolve("parts").toString());
        table.coalesce(1)
                .write()
                .option("header", true)
                .csv(folder.resolve("text").toString());
        try (Stream<Path> files = Files.list(folder.resolve("text"))) {
            Path csv = files.filter(file -> file.toString().endsWith(".csv"))
                    .findFirst()
                    .orElseThrow();
            List<Fit> fits = Stream.of(csv, folder.resolve("parts"))
                    .map(file -> ZONAL.fit(TableFile.of(file).read(Roles.defaults()), BARE.withEstimator("linear")))
                    .toList();
            assertThat(fits.get(1).features())
                    .startsWith("site=west", "taken (trend)")
                    .endsWith("taken (hour)", "cents", "wide", "gappy", "x6")
                    .isEqualTo(fits.get(0).features());
            assertThat(fits.get(1).rows()).isEqualTo(fits.get(0).rows());
            assertThat(fits.get(1).directions().row(0))
                    .containsExactly(fits.get(0).directions().row(0), within(1e-5));
        }
    }
}
