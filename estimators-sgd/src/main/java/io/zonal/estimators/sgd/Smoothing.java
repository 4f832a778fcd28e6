package io.zonal.estimators.sgd;

import io.zonal.api.Vectors;
import io.zonal.toolkit.polynomials.GaussLegendre;
import io.zonal.toolkit.polynomials.Gegenbauer;
import io.zonal.toolkit.polynomials.Hermite;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Replaces {@code w} by {@code w + lambda u}, scaled to length 1, and averages over unit {@code u}. That commutes with
 * rotations, so it multiplies each degree by a number, its gain.
 */
final class Smoothing {
    /** The share of the search at the full radius. In the rest, the radius falls evenly to 0. */
    private static final double HELD = 0.5;

    private static final int LEVELS = 32;
    private static final int NODES = 96;
    private static final GaussLegendre RULE = new GaussLegendre(NODES);

    private Smoothing() {}

    static Landscape of(Landscape plain, int dimension, double lambda) {
        double[][] levels = IntStream.rangeClosed(0, LEVELS)
                .mapToObj(level -> gains(plain.objective().degrees(), dimension, lambda * level / LEVELS))
                .toArray(double[][]::new);
        return new Landscape(
                plain.labels(),
                plain.objective(),
                progress -> levels[(int) Math.min(LEVELS, LEVELS * (1 - progress) / (1 - HELD))]);
    }

    /** The gains are scaled to keep the mean squared gradient on Gaussian rows, so that the step can stay as it is. */
    private static double[] gains(List<Integer> degrees, int d, double lambda) {
        double[] gains = degrees.stream().mapToDouble(l -> gain(l, d, lambda)).toArray();
        double[] noises = degrees.stream()
                .mapToDouble(l -> l * (l + d - 2.0) * Hermite.radialEnergy(d, degrees.get(0), l))
                .toArray();
        double smoothed = IntStream.range(0, gains.length)
                .mapToDouble(c -> gains[c] * gains[c] * noises[c])
                .sum();
        return Vectors.scaled(Math.sqrt(Arrays.stream(noises).sum() / smoothed), gains);
    }

    /** {@code E Q_l(c) / Q_l(1)}, with {@code c = (1 + lambda t) / |w + lambda u|}, by quadrature in the latitude of u. */
    static double gain(int degree, int dimension, double lambda) {
        Gegenbauer sphere = new Gegenbauer(dimension);
        double limit = Math.min(Math.PI / 2, 10 / Math.sqrt(dimension));
        double sum = 0;
        double mass = 0;
        for (int i = 0; i < NODES; i++) {
            double latitude = limit * RULE.node(i);
            double along = 1 + lambda * Math.sin(latitude);
            double weight = RULE.weight(i) * Math.pow(Math.cos(latitude), dimension - 2);
            sum += weight * sphere.value(degree, along / Math.hypot(along, lambda * Math.cos(latitude)));
            mass += weight;
        }
        return sum / (mass * sphere.value(degree, 1));
    }
}
