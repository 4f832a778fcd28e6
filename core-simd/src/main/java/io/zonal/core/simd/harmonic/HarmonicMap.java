package io.zonal.core.simd.harmonic;

import io.zonal.api.Vectors;
import io.zonal.api.data.Samples;
import io.zonal.core.simd.kernel.Factors;
import io.zonal.core.simd.lanes.Backend;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A sum over rows of {@link Patterns}, as a linear map between traceless tensors of orders {@code a} and {@code b}.
 * Pattern {@code u} needs the moment of order {@code a + b - 2u}, so only the first is costly.
 */
final class HarmonicMap {
    private final SymmetricTensors tensors;
    private final int left;
    private final int right;
    private final double[] patterns;
    private final List<MomentMatrix> moments = new ArrayList<>();

    /**
     * What the maps of one operator share.
     *
     * @param samples the rows
     * @param packed whether the highest moment is stored, or streamed in each product
     * @param tensors the algebra in this dimension
     * @param backend the loops for stored moments
     */
    record Source(Samples samples, boolean packed, SymmetricTensors tensors, Backend backend) {}

    HarmonicMap(Source source, Factors factors, int left, int right, double[] patterns) {
        this.tensors = source.tensors();
        this.left = left;
        this.right = right;
        this.patterns = patterns;
        if (!source.packed()) {
            moments.add(MomentMatrix.streamed(source.samples(), factors, left, right));
        }
        double[] moment = null;
        for (int u = moments.size(); u < patterns.length; u++) {
            int order = left + right - 2 * u;
            // As |z| = 1, each moment is the trace of the one above.
            moment = moment == null ? factors.moment(source.samples(), order) : tensors.trace(moment, order + 2);
            moments.add(MomentMatrix.stored(moment, left - u, right - u, tensors.monomials(), source.backend()));
        }
    }

    /** Maps a traceless tensor of order {@code b} to one of order {@code a}. */
    double[] toLeft(double[] traceless) {
        return apply(traceless, right, left, MomentMatrix::toLeft);
    }

    /** Maps a traceless tensor of order {@code a} to one of order {@code b}. */
    double[] toRight(double[] traceless) {
        return apply(traceless, left, right, MomentMatrix::toRight);
    }

    private double[] apply(
            double[] traceless, int in, int out, Function<MomentMatrix, UnaryOperator<double[][]>> side) {
        double[] sum = new double[tensors.monomials().count(out)];
        for (int u = 0; u < patterns.length; u++) {
            Vectors.addScaled(
                    sum, patterns[u], tensors.applyToSome(side.apply(moments.get(u)), in - u, out - u, traceless, u));
        }
        return tensors.traceless(tensors.fromCoefficients(sum, out), out);
    }
}
