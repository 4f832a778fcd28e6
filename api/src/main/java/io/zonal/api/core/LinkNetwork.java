package io.zonal.api.core;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import java.io.Serializable;
import java.util.Arrays;

/**
 * A function from a few indices {@code u} to some outputs: {@code skip u + last h}, where {@code h} is the second of two layers of units. Each layer has a row for each of its units, whose last entry is
 * the bias. Without units it is affine.
 *
 * @param first from the indices to the first layer
 * @param second from that to the second
 * @param last from that to the outputs
 * @param skip from the indices straight to the outputs, without a bias
 */
public record LinkNetwork(Matrix first, Matrix second, Matrix last, Matrix skip, Activation activation)
        implements Serializable {
    /** Checks the shapes. */
    public LinkNetwork {
        int units = first.rows();
        if (first.columns() != skip.columns() + 1
                || second.rows() != units
                || second.columns() != units + 1
                || last.rows() != skip.rows()
                || last.columns() != units + 1) {
            throw new IllegalArgumentException("the layers of a link do not fit together");
        }
    }

    /** Takes layers of the usual activation. */
    public LinkNetwork(Matrix first, Matrix second, Matrix last, Matrix skip) {
        this(first, second, last, skip, Activation.SWISH);
    }

    /** Returns {@code skip u + biases}. */
    public static LinkNetwork affine(Matrix skip, double... biases) {
        return new LinkNetwork(
                Matrix.zeros(0, skip.columns() + 1),
                Matrix.zeros(0, 1),
                Matrix.ofRows(biases).transpose(),
                skip);
    }

    /** Returns the number of indices. */
    public int indices() {
        return skip.columns();
    }

    /** Returns the number of outputs. */
    public int outputs() {
        return skip.rows();
    }

    /** Returns the number of units in each layer. */
    public int units() {
        return first.rows();
    }

    /** Returns the outputs. */
    public double[] at(double[] indices) {
        double[] outputs = through(last, activated(through(second, activated(through(first, indices)))));
        Vectors.addScaled(outputs, 1, skip.times(indices));
        return outputs;
    }

    /** Returns the same function of other indices {@code v}, where {@code u = mixing v + shifts}. */
    public LinkNetwork after(Matrix mixing, double[] shifts) {
        int count = mixing.columns();
        Matrix weights = first.block(0, units(), 0, indices()).times(mixing);
        double[] biases = through(first, shifts);
        return new LinkNetwork(
                        Matrix.of(units(), count + 1, (h, a) -> a < count ? weights.get(h, a) : biases[h]),
                        second,
                        last,
                        skip.times(mixing),
                        activation)
                .before(Matrix.identity(outputs()), skip.times(shifts));
    }

    /** Returns the function whose outputs are {@code mixing} times these, plus {@code shifts}. */
    public LinkNetwork before(Matrix mixing, double[] shifts) {
        Matrix mixed = mixing.times(last);
        return new LinkNetwork(
                first,
                second,
                Matrix.of(mixed.rows(), mixed.columns(), (c, h) -> mixed.get(c, h) + (h == units() ? shifts[c] : 0)),
                mixing.times(skip),
                activation);
    }

    private static double[] through(Matrix layer, double[] values) {
        double[] withOne = Arrays.copyOf(values, values.length + 1);
        withOne[values.length] = 1;
        return layer.times(withOne);
    }

    private double[] activated(double[] sums) {
        for (int h = 0; h < sums.length; h++) {
            sums[h] = activation.at(sums[h]);
        }
        return sums;
    }
}
