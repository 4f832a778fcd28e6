package io.zonal.core.simd.harmonic;

import io.zonal.api.Matrix;
import io.zonal.api.core.Route;
import io.zonal.api.data.Reducer;
import io.zonal.api.data.Samples;
import io.zonal.api.data.Storage;
import io.zonal.core.simd.kernel.Factors;
import io.zonal.core.simd.kernel.PanelBlock;
import io.zonal.core.simd.kernel.Workspace;
import io.zonal.core.simd.lanes.Backend;
import io.zonal.core.simd.lanes.Primitives;
import io.zonal.toolkit.polynomials.Gegenbauer;
import java.util.List;
import java.util.stream.IntStream;

/** The energy matrix of one degree, by either route. Without {@code crossed} only its diagonal is found, as one row. */
record Energies(Samples samples, int degree, Backend backend, Storage storage) {
    Matrix by(Route route, boolean crossed) {
        Matrix pairs = route == Route.PAIRS ? byPairs(crossed) : packed(samples.cached(), crossed);
        double m = samples.totalWeight();
        return pairs.times(Math.sqrt(new Gegenbauer(samples.dimension()).harmonics(degree)) / (m * (m - 1)));
    }

    /** The identical rows that one row stands for pair with each other too. */
    private Matrix byPairs(boolean crossed) {
        PairSums sums = new PairSums(samples, storage);
        Matrix distinct = sums.energy(degree, crossed);
        return sums.hasCopies()
                ? distinct.plus(selfPairs(samples, crossed, false))
                        .plus(selfPairs(samples, crossed, true).times(-1))
                : distinct;
    }

    /** Uses {@code Q_l(z . u) = c_0 <P z^l, P u^l>}, where P removes traces, then takes off the terms with i = j. */
    private Matrix packed(Samples rows, boolean crossed) {
        int labels = rows.labelCount();
        SymmetricTensors tensors = new SymmetricTensors(new Monomials(rows.dimension(), degree));
        List<double[]> moments = Factors.moments(
                IntStream.range(0, labels).mapToObj(Factors::column).toList(), rows, degree);
        moments.replaceAll(moment -> tensors.toIsometric(tensors.traceless(moment, degree), degree));
        Matrix self = selfPairs(rows, crossed, true);
        double leading = new Gegenbauer(rows.dimension()).leadingCoefficient(degree);
        Primitives loops = backend.newPrimitives();
        return Matrix.of(
                self.rows(),
                labels,
                (a, b) -> leading * loops.dot(moments.get(crossed ? a : b), moments.get(b)) - self.get(a, b));
    }

    private Matrix selfPairs(Samples rows, boolean crossed, boolean perCopy) {
        int labels = rows.labelCount();
        int height = crossed ? labels : 1;
        double[] totals = rows.accumulate(Reducer.summing(height * labels, (sums, any, kernels) -> {
            PanelBlock block = PanelBlock.of(any);
            Workspace space = Workspace.of(kernels);
            for (int b = 0; b < labels; b++) {
                float[] factors = (perCopy ? Factors.column(b).perCopy() : Factors.column(b)).of(block, space);
                for (int a = 0; a < height; a++) {
                    sums[a * labels + b] +=
                            space.loops().dot(factors, block.factors(), crossed ? a : b, block.padded());
                }
            }
        }));
        double atOne = new Gegenbauer(rows.dimension()).value(degree, 1);
        return Matrix.of(height, labels, (a, b) -> atOne * totals[a * labels + b]);
    }
}
