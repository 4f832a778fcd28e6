package io.zonal.spark.submit;

import io.zonal.cli.Main;
import org.apache.spark.sql.SparkSession;

/** The entry for {@code spark-submit}. It takes the arguments of {@code zonal}, and runs fits and sweeps on the cluster. */
public final class Submit {
    private Submit() {}

    /** Runs one command. */
    public static void main(String[] args) {
        SparkSession spark = SparkSession.builder().appName("zonal").getOrCreate();
        int exit = Main.run(new Cluster(spark), args);
        spark.stop();
        if (exit != 0) {
            System.exit(exit);
        }
    }
}
