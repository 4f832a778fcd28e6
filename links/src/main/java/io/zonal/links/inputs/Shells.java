package io.zonal.links.inputs;

import io.zonal.api.spi.Shell;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Quadrature rules for the radius. */
final class Shells {
    /** The rule ends where the density has fallen by this factor of e. */
    private static final double DROP = 36;

    private Shells() {}

    /**
     * The trapezoidal rule in {@code u = log(r / mode)}, whose error falls exponentially for a smooth density.
     *
     * @param logDensity the logarithm of the density of {@code u}, up to a constant
     * @param width the standard deviation of {@code u} near the mode
     */
    static List<Shell> of(double mode, double width, DoubleUnaryOperator logDensity) {
        double step = Math.min(0.1, width / 2);
        IntToDoubleFunction level = k -> logDensity.applyAsDouble(k * step) - logDensity.applyAsDouble(0);
        int first = 0;
        while (level.applyAsDouble(first - 1) > -DROP) {
            first--;
        }
        int[] nodes = IntStream.iterate(first, k -> level.applyAsDouble(k) > -DROP, k -> k + 1)
                .toArray();
        double total = Arrays.stream(nodes).mapToDouble(level).map(Math::exp).sum();
        return Arrays.stream(nodes)
                .mapToObj(k -> new Shell(mode * Math.exp(k * step), Math.exp(level.applyAsDouble(k)) / total))
                .toList();
    }
}
