package io.zonal.estimators.sgd.network;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.core.Design;
import io.zonal.api.core.Eigenpairs;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A first layer {@code tanh(v . x + b)} that is drawn at random and never trained. Its outputs are whitened, and a constant is added. */
record FrozenLayer(Matrix weights, Matrix biases, Matrix means, Matrix whitener) {
    /** Short weights make the outputs span little else than the polynomials of degree 2. */
    private static final double LENGTH = 0.5;

    /** Combinations of the outputs with less than this share of the largest variance are dropped. */
    private static final double FAINT = 1e-5;

    /** Draws neurons in pairs with opposite weights, whose sums have no odd part. */
    static FrozenLayer drawn(int pairs, Matrix x, RandomGenerator random, Core core) {
        Matrix half = Matrix.ofRows(Stream.generate(
                        () -> Vectors.scaled(LENGTH, Vectors.unit(Vectors.gaussian(x.columns(), random))))
                .limit(pairs)
                .toArray(double[][]::new));
        double[] shifts = random.doubles(pairs, 0.3, 1).toArray();
        Matrix weights = half.above(half.times(-1));
        Matrix biases = Matrix.of(1, 2 * pairs, (one, j) -> shifts[j % pairs]);
        double[][] raw = raw(weights, biases, x, core);
        Matrix means = Matrix.of(
                1, raw.length, (one, j) -> Arrays.stream(raw[j]).average().orElseThrow());
        Eigenpairs axes = core.algebra()
                .eigen(core.regressions()
                        .gram(Matrix.of(x.rows(), raw.length, (i, j) -> raw[j][i] - means.get(0, j)))
                        .times(1.0 / x.rows()));
        double[] variances = axes.values();
        int kept = (int) Arrays.stream(variances)
                .filter(variance -> variance > FAINT * variances[0])
                .count();
        return new FrozenLayer(
                weights,
                biases,
                means,
                Matrix.of(kept, raw.length, (k, j) -> axes.vectors().get(k, j) / Math.sqrt(variances[k])));
    }

    private static double[][] raw(Matrix weights, Matrix biases, Matrix x, Core core) {
        double[][] values = core.regressions().design(x).times(weights.toArray());
        IntStream.range(0, values.length)
                .forEach(j -> Arrays.setAll(values[j], i -> NeuronActivation.TANH.at(values[j][i] + biases.get(0, j))));
        return values;
    }

    int size() {
        return whitener.rows() + 1;
    }

    /** Returns the outputs at each row, the constant last. */
    Design outputs(Matrix x, Core core) {
        double[][] raw = raw(weights, biases, x, core);
        double[][] white = core.regressions()
                .design(Matrix.of(x.rows(), raw.length, (i, j) -> raw[j][i] - means.get(0, j)))
                .times(whitener.toArray());
        return core.regressions().design(Matrix.of(x.rows(), size(), (i, k) -> k < white.length ? white[k][i] : 1));
    }

    /** Takes the gradient of some function in the outputs, at each row, to its gradient in {@code x}. */
    Matrix inputGradients(Matrix x, Matrix inOutputs, Core core) {
        double[][] raw = raw(weights, biases, x, core);
        Matrix inNeurons = inOutputs.block(0, x.rows(), 0, whitener.rows()).times(whitener);
        return Matrix.of(x.rows(), raw.length, (i, j) -> inNeurons.get(i, j) * NeuronActivation.TANH.slopeAt(raw[j][i]))
                .times(weights);
    }
}
