"""Tunes, saves and loads a PySpark pipeline that holds Zonal's stage. It writes into the current folder.

    python check_pyspark.py zonal-spark-all.jar
"""

import os
import sys

import numpy as np
import pandas as pd
import zonal
from pyspark.ml import Pipeline, PipelineModel
from pyspark.ml.evaluation import RegressionEvaluator
from pyspark.ml.feature import SQLTransformer
from pyspark.ml.tuning import ParamGridBuilder, TrainValidationSplit
from pyspark.sql import SparkSession
from zonal.spark import ZonalEstimator, ZonalModel


def main(jar: str) -> None:
    os.environ.update(PYSPARK_PYTHON=sys.executable, SPARK_LOCAL_IP="127.0.0.1", SPARK_LOCAL_HOSTNAME="localhost")
    settings = {"spark.jars": jar, "spark.ui.enabled": "false", "spark.sql.shuffle.partitions": "2"}
    spark = SparkSession.builder.master("local[2]").config(map=settings).getOrCreate()
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.standard_normal((600, 2)), columns=["a", "b"])
    table["site"] = random.choice(["north", "south"], len(table))
    table["y"] = table.a**2 + (table.site == "north") + 0.1 * random.standard_normal(len(table))
    table.to_csv("rows.csv", index=False)
    rows = spark.read.csv("rows.csv", header=True, inferSchema=True)

    def predicted(model) -> np.ndarray:
        return np.array([row.prediction for row in model.transform(rows).select("prediction").collect()])

    stage = ZonalEstimator(inputCols=["a", "b", "site"], effort="quick").setSeed(7)
    pipeline = Pipeline(stages=[SQLTransformer(statement="SELECT *, y AS label FROM __THIS__"), stage])
    grid = ParamGridBuilder().addGrid(stage.estimator, ["linear", "auto"]).build()
    r2 = RegressionEvaluator(metricName="r2")
    tuned = TrainValidationSplit(estimator=pipeline, estimatorParamMaps=grid, evaluator=r2, seed=1).fit(rows)
    assert tuned.validationMetrics[0] < 0.9 < tuned.validationMetrics[1], tuned.validationMetrics
    expected = predicted(tuned.bestModel)

    tuned.bestModel.save("fitted")
    loaded = PipelineModel.load("fitted")
    assert isinstance(loaded.stages[-1], ZonalModel)
    assert np.array_equal(predicted(loaded), expected)

    pipeline.save("unfitted")
    again = Pipeline.load("unfitted").getStages()[-1]
    assert (again.uid, again.getSeed(), again.getEffort()) == (stage.uid, 7, "quick")
    assert not again.isSet(again.rank)

    loaded.stages[-1].setPredictionCol("mean").save("stage")
    assert "mean" in ZonalModel.load("stage").transform(rows).columns

    loaded.stages[-1].saveModel("model.json")
    assert np.allclose(zonal.load("model.json").predict(table[["a", "b", "site"]]), expected, atol=1e-9)
    assert np.allclose(predicted(ZonalModel.of("model.json")), expected, atol=1e-9)
    print("A PySpark pipeline was tuned, saved and loaded")


if __name__ == "__main__":
    main(sys.argv[1])
