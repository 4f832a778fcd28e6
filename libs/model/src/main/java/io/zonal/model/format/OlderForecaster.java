package io.zonal.model.format;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.model.ExponentialFamily;
import io.zonal.model.Forecaster;
import io.zonal.tables.coding.CodedRow;
import io.zonal.tables.coding.Coding;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The predictor of a model of format 1 or 3. It reads the inputs of the coding, and its indices are straight. */
final class OlderForecaster implements Forecaster {
    private final Coding coding;
    private final Matrix projection;
    private final Predictor predictor;
    private final Optional<ToDoubleFunction<double[]>> noise;
    private final boolean[] reads;

    /** The projection of the row whose features are all 0. */
    private final double[] origin;

    /** The file, which is written again as it was read. */
    private final Map<String, @Nullable Object> file;

    /** A function of the inputs. */
    interface Predictor {
        ExponentialFamily family();

        double[] at(double[] inputs);

        boolean reads(int input);
    }

    OlderForecaster(
            Coding coding,
            Matrix projection,
            Predictor predictor,
            Optional<ToDoubleFunction<double[]>> noise,
            Map<String, @Nullable Object> file) {
        this.coding = coding;
        this.projection = projection;
        this.predictor = predictor;
        this.noise = noise;
        this.file = file;
        this.reads = new boolean[coding.columns().size()];
        for (int k = 0; k < reads.length; k++) {
            reads[k] = IntStream.range(coding.start(k), coding.start(k + 1))
                    .anyMatch(j -> predictor.reads(j)
                            || Arrays.stream(projection.column(j)).anyMatch(loading -> loading != 0));
        }
        this.origin = projection.times(coding.inputs(coding.ofFeatures(
                        new double[coding.features().size()],
                        IntStream.range(0, reads.length).filter(this::reads).toArray())
                .values()));
    }

    Map<String, @Nullable Object> file() {
        return file;
    }

    @Override
    public ExponentialFamily family() {
        return predictor.family();
    }

    @Override
    public double[] at(CodedRow row) {
        return predictor.at(coding.inputs(row.values()));
    }

    @Override
    public double[] indices(CodedRow row) {
        double[] indices = projection.times(coding.inputs(row.values()));
        Vectors.addScaled(indices, -1, origin);
        return indices;
    }

    @Override
    public double errorSize(CodedRow row, double mean) {
        return noise.map(size -> size.applyAsDouble(coding.inputs(row.values())))
                .orElse(1.0);
    }

    @Override
    public boolean reads(int column) {
        return reads[column];
    }
}
