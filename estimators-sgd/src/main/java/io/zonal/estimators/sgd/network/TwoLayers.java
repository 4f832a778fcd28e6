package io.zonal.estimators.sgd.network;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Design;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/** The network {@code f(x) = mean_j a_j sigma(w_j . x + b_j)}. With one row of weights, all neurons share it. */
final class TwoLayers {
    final double[][] weights;
    final double[] biases;
    final double[] outputs;
    private final NeuronActivation activation;

    /** What a batch is judged by. */
    enum Loss {
        /** {@code (y - f)^2 / 2}. */
        SQUARED,

        /** {@code -y f}. */
        CORRELATION
    }

    /**
     * The loss of a batch, and minus its gradient times the width. All are sums over rows.
     *
     * @param energy the sum over rows of the neurons' mean square, which bounds the curvature in the outputs
     * @param inputs the factor of each row in the descent of each row of weights
     */
    @SuppressWarnings("ArrayRecordComponent") // It is filled in place, and never compared.
    record Descent(double loss, double energy, double[][] inputs, double[] biases, double[] outputs) {}

    TwoLayers(double[][] weights, double[] biases, double[] outputs, NeuronActivation activation) {
        this.weights = weights;
        this.biases = biases;
        this.outputs = outputs;
        this.activation = activation;
    }

    int width() {
        return outputs.length;
    }

    /** Returns each neuron's value at each row. */
    double[][] activations(Design x) {
        double[][] inputs = x.times(weights);
        double[][] values = new double[width()][x.rows()];
        for (int j = 0; j < values.length; j++) {
            double[] input = inputs[j % inputs.length];
            for (int i = 0; i < input.length; i++) {
                values[j][i] = activation.at(input[i] + biases[j]);
            }
        }
        return values;
    }

    Descent descent(Design x, double[] y, Loss kind) {
        double[][] values = activations(x);
        double[] predicted = new double[y.length];
        for (int j = 0; j < values.length; j++) {
            Vectors.addScaled(predicted, outputs[j] / width(), values[j]);
        }
        double[] residuals = y.clone();
        Vectors.addScaled(residuals, kind == Loss.SQUARED ? -1 : 0, predicted);
        double loss = kind == Loss.SQUARED ? Vectors.dot(residuals, residuals) / 2 : -Vectors.dot(y, predicted);
        Descent descent = new Descent(
                loss,
                Arrays.stream(values).mapToDouble(row -> Vectors.dot(row, row)).sum() / width(),
                new double[weights.length][y.length],
                new double[width()],
                new double[width()]);
        for (int j = 0; j < values.length; j++) {
            descent.outputs[j] = Vectors.dot(residuals, values[j]);
            for (int i = 0; i < y.length; i++) {
                double factor = residuals[i] * outputs[j] * activation.slopeAt(values[j][i]);
                descent.inputs[j % weights.length][i] += factor;
                descent.biases[j] += factor;
            }
        }
        return descent;
    }

    /** Returns the network's gradient in {@code x}, at each row. */
    Matrix inputGradients(Design x) {
        double[] ones =
                DoubleStream.generate(() -> 1.0 / width()).limit(x.rows()).toArray();
        return Matrix.ofRows(descent(x, ones, Loss.CORRELATION).inputs())
                .transpose()
                .times(Matrix.ofRows(weights));
    }
}
