package example;

import io.zonal.spark.ZonalEstimator;
import io.zonal.spark.ZonalModel;
import java.io.IOException;
import java.util.List;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.evaluation.BinaryClassificationEvaluator;
import org.apache.spark.ml.evaluation.Evaluator;
import org.apache.spark.ml.evaluation.MulticlassClassificationEvaluator;
import org.apache.spark.ml.evaluation.RegressionEvaluator;
import org.apache.spark.ml.feature.StringIndexer;
import org.apache.spark.ml.tuning.CrossValidator;
import org.apache.spark.ml.tuning.CrossValidatorModel;
import org.apache.spark.ml.tuning.ParamGridBuilder;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import scala.jdk.javaapi.CollectionConverters;

/** Chooses an estimator by cross-validation, for a number and for classes, and saves each result in the folder that is named. */
public final class Tuning {
    private Tuning() {}

    public static void main(String[] args) throws IOException {
        SparkSession spark = SparkSession.builder().appName("tuning").getOrCreate();
        Dataset<Row> rows = trials(spark, 1).cache();
        Dataset<Row> fresh = trials(spark, 1000);

        StringIndexer indexer = new StringIndexer()
                .setInputCols(new String[] {"site", "outcome"})
                .setOutputCols(new String[] {"siteIndex", "label"});
        ZonalEstimator zonal = new ZonalEstimator().setInputCols("dose", "age", "siteIndex");
        Pipeline pipeline = new Pipeline().setStages(new PipelineStage[] {indexer, zonal});
        Dataset<Row> scored = pipeline.fit(rows).transform(fresh);
        double auc = new BinaryClassificationEvaluator().evaluate(scored);
        System.out.println("auto " + auc);

        Evaluator accuracy = new MulticlassClassificationEvaluator().setMetricName("accuracy");
        tune(pipeline, zonal, accuracy, rows, args[0] + "/classes");
        report("classes", CrossValidatorModel.load(args[0] + "/classes"), fresh);

        Evaluator r2 = new RegressionEvaluator().setLabelCol("response").setMetricName("r2");
        tune(pipeline, zonal.setLabelCol("response"), r2, rows, args[0] + "/number");
        report("number", CrossValidatorModel.load(args[0] + "/number"), fresh);
        spark.stop();
    }

    /** The response is the square of one index, which least squares cannot see. */
    private static Dataset<Row> trials(SparkSession spark, int seed) {
        return spark.range(0, 2000, 1, 2)
                .selectExpr(
                        "randn(" + seed + ") as dose",
                        "randn(" + (seed + 10) + ") as age",
                        "randn(" + (seed + 20) + ") as noise",
                        "elt(int(id % 3) + 1, 'east', 'north', 'west') as site")
                .selectExpr("*", "pow(dose - age + if(site = 'north', 1.0, -0.5), 2) + noise / 4 as response")
                .selectExpr("*", "if(response > 2, 'high', 'low') as outcome");
    }

    private static void tune(
            Pipeline pipeline, ZonalEstimator zonal, Evaluator evaluator, Dataset<Row> rows, String path)
            throws IOException {
        new CrossValidator()
                .setEstimator(pipeline)
                .setEstimatorParamMaps(new ParamGridBuilder()
                        .addGrid(zonal.estimator(), CollectionConverters.asScala(List.of("linear", "save+refine")))
                        .build())
                .setEvaluator(evaluator)
                .setNumFolds(2)
                .setParallelism(2)
                .fit(rows)
                .save(path);
    }

    private static void report(String name, CrossValidatorModel tuned, Dataset<Row> fresh) {
        ZonalModel best = (ZonalModel) ((PipelineModel) tuned.bestModel()).stages()[1];
        System.out.println(name + " " + tuned.getEvaluator().evaluate(tuned.transform(fresh)) + " "
                + best.model().features());
    }
}
