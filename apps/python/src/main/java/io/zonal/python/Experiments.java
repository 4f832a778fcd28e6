package io.zonal.python;

import io.zonal.cli.output.PlanReport;
import io.zonal.runner.Simulation;
import io.zonal.runner.Zonal;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Simulated tables, and plans. */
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
}
