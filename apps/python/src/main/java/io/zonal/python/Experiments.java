package io.zonal.python;

import io.zonal.cli.output.JsonObject;
import io.zonal.cli.output.PlanReport;
import io.zonal.runner.Simulation;
import io.zonal.runner.SweepOptions;
import io.zonal.runner.SweepRun;
import io.zonal.runner.Zonal;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Simulated tables, plans and sweeps. */
public final class Experiments {
    private Experiments() {}

    /** Fills one buffer with the predictors, column after column, and another with the labels. */
    public static Job<Simulation> draw(Simulation simulation, ByteBuffer predictors, ByteBuffer labels) {
        DoubleBuffer x = predictors.order(ByteOrder.nativeOrder()).asDoubleBuffer();
        DoubleBuffer y = labels.order(ByteOrder.nativeOrder()).asDoubleBuffer();
        int rows = y.capacity();
        return new Job<>(() -> {
            simulation.blocksInOrder().forEachRemaining(block -> {
                for (int j = 0; j < x.capacity() / rows; j++) {
                    x.put(j * rows + y.position(), block.column(j));
                }
                y.put(block.labels());
            });
            return simulation;
        });
    }

    /** Returns what {@code plan --json} prints. */
    public static Job<String> plan(
            Zonal zonal,
            String link,
            String inputs,
            int dimension,
            long seed,
            @Nullable Long samples,
            @Nullable Integer lowDegree) {
        return new Job<>(() -> {
            StringWriter json = new StringWriter();
            PlanReport.of(
                            zonal.plan(link, inputs, dimension, seed),
                            link,
                            inputs,
                            dimension,
                            Optional.ofNullable(lowDegree),
                            Optional.ofNullable(samples))
                    .printJson(new PrintWriter(json));
            return json.toString();
        });
    }

    /** Returns the runs of a sweep, as JSON. */
    public static Job<String> sweep(Zonal zonal, SweepOptions options) {
        return new Job<>(() -> {
            List<SweepRun> runs = zonal.sweep(options);
            StringWriter json = new StringWriter();
            JsonObject.write(
                    json,
                    object -> object.objects(
                            "runs",
                            runs,
                            (each, run) -> each.text("estimator", run.estimator())
                                    .text("link", run.link())
                                    .text("inputs", run.inputs())
                                    .number("dimension", run.dimension())
                                    .number("samples", run.samples())
                                    .number("seed", run.seed())
                                    .number("overlap", run.overlap())
                                    .numbers(
                                            "cosines",
                                            run.cosines().stream()
                                                    .mapToDouble(cosine -> cosine)
                                                    .toArray())
                                    .number("rank", run.rank())
                                    .number("seconds", run.seconds())
                                    .texts("warnings", run.warnings())
                                    .text("fault", run.fault().orElse(""))));
            return json.toString();
        });
    }
}
