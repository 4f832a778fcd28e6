package io.zonal.core.simd.kernel;

import static io.zonal.core.simd.lanes.Layout.ALIGNED;

import io.zonal.api.data.Reducer;
import io.zonal.api.data.RowTags;
import io.zonal.api.data.Samples;
import io.zonal.core.simd.lanes.Layout;
import io.zonal.toolkit.polynomials.Counting;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Picks the factor {@code f_i} by which each row enters a moment. */
@FunctionalInterface
public interface Factors extends Serializable {
    /** Returns the factors of a block's padded rows, in scratch column 1. */
    float[] of(PanelBlock block, Workspace space);

    /** One weighted label column. */
    static Factors column(int label) {
        return (block, space) -> {
            float[] factors = space.column(1);
            Layout.copyColumn(block.factors(), label, factors, 0, block.padded());
            return factors;
        };
    }

    /** The factor of a row paired with itself. One that stands for k rows has k such pairs, among k^2. */
    static Factors selfPairs() {
        return squared().perCopy();
    }

    /** Returns these factors, divided by the number of identical rows that each row stands for. */
    default Factors perCopy() {
        return (block, space) -> {
            float[] factors = of(block, space);
            double[] copies = block.tags().get(RowTags.Kind.COPIES);
            for (int r = 0; r < copies.length; r++) {
                factors[ALIGNED + r] = (float) (factors[ALIGNED + r] / copies[r]);
            }
            return factors;
        };
    }

    private static Factors squared() {
        return (block, space) -> {
            float[] sum = space.column(1);
            float[] label = space.column(0);
            Arrays.fill(sum, 0);
            for (int k = 0; k < block.labelCount(); k++) {
                Layout.copyColumn(block.factors(), k, label, 0, block.padded());
                space.loops().addProduct(label, label, 0, sum, block.padded());
            }
            return sum;
        };
    }

    /** Returns the packed entries of {@code sum_i f_i z_i^order}, in one pass. */
    default double[] moment(Samples samples, int order) {
        return moments(List.of(this), samples, order).get(0);
    }

    /** Returns the packed moment for each of several factors, in as few passes as keep an accumulator small. */
    static List<double[]> moments(List<Factors> all, Samples samples, int order) {
        int size = (int) Counting.monomials(samples.dimension(), order);
        int atOnce = Math.max(1, (1 << 19) / size);
        List<double[]> moments = new ArrayList<>();
        for (int from = 0; from < all.size(); from += atOnce) {
            Factors[] some =
                    all.subList(from, Math.min(all.size(), from + atOnce)).toArray(Factors[]::new);
            double[] totals = samples.accumulate(Reducer.summing(some.length * size, (sums, any, kernels) -> {
                PanelBlock block = PanelBlock.of(any);
                Workspace space = Workspace.of(kernels);
                space.bringIntoCache(block.panel());
                for (int k = 0; k < some.length; k++) {
                    new TensorKernels(space, block)
                            .addMoment(order, block.dimension(), some[k].of(block, space), sums, k * size);
                }
            }));
            for (int k = 0; k < some.length; k++) {
                moments.add(some.length == 1 ? totals : Arrays.copyOfRange(totals, k * size, (k + 1) * size));
            }
        }
        return moments;
    }

    /** Returns these factors times a polynomial of each row's direction. */
    default Factors times(TiledPolynomial polynomial) {
        return (block, space) -> {
            float[] values = space.column(2);
            new TensorKernels(space, block).evaluate(polynomial, values);
            space.loops().multiply(of(block, space), values, 0, values, block.padded());
            return values;
        };
    }
}
