package io.zonal.core.simd.harmonic;

import io.zonal.api.Matrix;
import io.zonal.api.core.Unfolding;
import io.zonal.api.data.Reducer;
import io.zonal.api.data.Samples;
import io.zonal.core.simd.kernel.Factors;
import io.zonal.core.simd.kernel.PanelBlock;
import io.zonal.core.simd.kernel.Workspace;
import io.zonal.core.simd.lanes.Layout;
import io.zonal.toolkit.polynomials.Counting;
import io.zonal.toolkit.polynomials.Gegenbauer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** Unfoldings of {@code K_l(z)}, which is {@code c_0 z^l} where all indices differ, and 0 elsewhere. */
final class OffDiagonal {
    private OffDiagonal() {}

    /** Returns the maps of tensor entries whose sum is the unfolding. */
    static List<UnaryOperator<double[]>> terms(HarmonicMap.Source source, Unfolding unfolding) {
        Samples samples = source.samples();
        SymmetricTensors tensors = source.tensors();
        int l = unfolding.degree();
        int a = unfolding.left();
        int b = unfolding.right();
        double scale = new Gegenbauer(samples.dimension()).leadingCoefficient(l) / samples.totalWeight();
        double[] multiplicities = tensors.monomials().multiplicities(l);
        double distinct = Counting.factorial(l);
        List<UnaryOperator<double[]>> terms = new ArrayList<>();
        for (int k = 0; k < samples.labelCount(); k++) {
            double[] moment = Factors.column(k).moment(samples, l);
            Arrays.setAll(moment, entry -> multiplicities[entry] > 0.75 * distinct ? scale * moment[entry] : 0);
            MomentMatrix matrix = MomentMatrix.stored(moment, a, b, tensors.monomials(), source.backend());
            UnaryOperator<double[]> toLeft =
                    v -> matrix.toLeft().apply(new double[][] {tensors.toCoefficients(v, b)})[0];
            terms.add(
                    unfolding.form() == Unfolding.Form.BALANCED
                            ? toLeft
                            : v -> toLeft.apply(
                                    matrix.toRight().apply(new double[][] {tensors.toCoefficients(v, a)})[0]));
        }
        if (unfolding.form() == Unfolding.Form.DIAGONAL_FREE) {
            terms.add(selfPairs(samples, b).times(-scale * scale * Counting.factorial(b))::times);
        }
        return terms;
    }

    /** Sums {@code f^2 z_i z_j e_b} over rows, where {@code e_b} is the elementary polynomial in the other {@code z_k^2}. */
    private static Matrix selfPairs(Samples samples, int b) {
        int d = samples.dimension();
        return Matrix.ofLowerTriangle(d, samples.accumulate(Reducer.summing(d * (d + 1) / 2, (sums, any, kernels) -> {
            PanelBlock block = PanelBlock.of(any);
            float[] factors = Factors.selfPairs().of(block, Workspace.of(kernels));
            double[] z = new double[d];
            double[] all = new double[b + 1];
            double[] others = new double[b + 1];
            for (int r = 0; r < block.rows(); r++) {
                for (int j = 0; j < d; j++) {
                    z[j] = block.direction(r, j);
                }
                addSelfPair(factors[Layout.at(r, 0)], z, all, others, sums);
            }
        })));
    }

    /** Leaving out {@code x} divides the generating function of the {@code e_k} by {@code 1 + x t}. */
    private static void addSelfPair(double factor, double[] z, double[] all, double[] others, double[] sums) {
        int b = all.length - 1;
        Arrays.fill(all, 0);
        all[0] = 1;
        others[0] = 1;
        for (double coordinate : z) {
            for (int k = b; k > 0; k--) {
                all[k] += coordinate * coordinate * all[k - 1];
            }
        }

        int at = 0;
        for (int i = 0; i < z.length; i++) {
            for (int k = 1; k <= b; k++) {
                others[k] = all[k] - z[i] * z[i] * others[k - 1];
            }
            for (int j = 0; j < i; j++) {
                double rest = 1;
                for (int k = 1; k <= b; k++) {
                    rest = others[k] - z[j] * z[j] * rest;
                }
                sums[at++] += factor * z[i] * z[j] * rest;
            }
            sums[at++] += factor * z[i] * z[i] * others[b];
        }
    }
}
