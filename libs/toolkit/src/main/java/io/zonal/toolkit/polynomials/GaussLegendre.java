package io.zonal.toolkit.polynomials;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The Gauss-Legendre rule on [-1, 1]. */
public final class GaussLegendre {
    private final double[] nodes;
    private final double[] weights;

    /** Finds the roots of the Legendre polynomial, which is the Gegenbauer polynomial in dimension 3, by Newton's method. */
    public GaussLegendre(int count) {
        Gegenbauer legendre = new Gegenbauer(3);
        nodes = new double[count];
        weights = new double[count];
        for (int i = 0; i < count; i++) {
            double x = -Math.cos(Math.PI * (i + 0.75) / (count + 0.5));
            double slope = 1;
            for (int iteration = 0; iteration < 8; iteration++) {
                double p = legendre.value(count, x) / legendre.value(count, 1);
                slope = count * (legendre.value(count - 1, x) / legendre.value(count - 1, 1) - x * p) / (1 - x * x);
                x -= p / slope;
            }
            nodes[i] = x;
            weights[i] = 2 / ((1 - x * x) * slope * slope);
        }
    }

    /** Returns a node; they ascend. */
    public double node(int index) {
        return nodes[index];
    }

    /** Returns the weight of a node. */
    public double weight(int index) {
        return weights[index];
    }

    /** Returns the factor of each node's value in the interpolating polynomial at {@code x}. */
    public double[] interpolationAt(double x) {
        double[] factors = new double[nodes.length];
        Arrays.setAll(
                factors,
                i -> IntStream.range(0, nodes.length)
                        .filter(j -> j != i)
                        .mapToDouble(j -> (x - nodes[j]) / (nodes[i] - nodes[j]))
                        .reduce(1, (a, b) -> a * b));
        return factors;
    }
}
