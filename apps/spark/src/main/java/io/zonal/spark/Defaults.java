package io.zonal.spark;

import java.util.List;
import org.apache.spark.ml.param.ParamPair;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** The default values of the stages' parameters. */
final class Defaults {
    private Defaults() {}

    static Seq<ParamPair<?>> ofBoth(ZonalParams stage) {
        return seq(
                stage.inputCols().w(new String[] {"features"}),
                stage.predictionCol().w("prediction"),
                stage.indicesCol().w("indices"),
                stage.probabilityCol().w("probability"),
                stage.rawPredictionCol().w("rawPrediction"),
                stage.predictionIndexCol().w(""),
                stage.partsCol().w(""),
                stage.handleInvalid().w("keep"));
    }

    static Seq<ParamPair<?>> ofFit(ZonalFitParams stage) {
        return seq(
                stage.labelCol().w("label"),
                stage.groupCol().w(""),
                stage.timeCol().w(""),
                stage.weightCol().w(""),
                stage.countCol().w(""),
                stage.exposureCol().w(""),
                stage.offsetCol().w(""),
                stage.naValues().w(new String[0]),
                stage.monotone().w(new String[0]),
                stage.independent().w(false),
                stage.effort().w("normal"),
                stage.estimator().w("auto"),
                stage.family().w("auto"),
                stage.seed().w(0L));
    }

    private static Seq<ParamPair<?>> seq(ParamPair<?>... pairs) {
        return CollectionConverters.asScala(List.of(pairs)).toSeq();
    }
}
