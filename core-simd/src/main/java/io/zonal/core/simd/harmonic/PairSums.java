package io.zonal.core.simd.harmonic;

import static io.zonal.core.simd.lanes.Layout.ROWS;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.data.Block;
import io.zonal.api.data.Reducer;
import io.zonal.api.data.RowTags;
import io.zonal.api.data.Samples;
import io.zonal.api.data.Storage;
import io.zonal.core.simd.kernel.GegenbauerSeries;
import io.zonal.core.simd.kernel.PairKernels;
import io.zonal.core.simd.kernel.PanelBlock;
import io.zonal.core.simd.kernel.Workspace;
import io.zonal.core.simd.lanes.Layout;
import io.zonal.core.simd.samples.Collecting;
import io.zonal.toolkit.polynomials.Gegenbauer;
import io.zonal.toolkit.polynomials.Polynomial;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** Sums over all pairs of rows, with the rows in memory. Each pair of blocks is visited once. */
final class PairSums {
    private final Storage storage;
    private final List<PanelBlock> blocks;
    private final int dimension;
    private final int labels;

    PairSums(Samples samples, Storage storage) {
        if (samples.isRemote()) {
            throw new BadInputException(
                    "pair sums need all rows on one machine; choose another route, or a lower degree");
        }
        this.storage = storage;
        this.blocks = samples.cached().accumulate(Collecting.<Block>blocks()).stream()
                .map(PanelBlock::of)
                .toList();
        this.dimension = samples.dimension();
        this.labels = samples.labelCount();
    }

    /** Returns whether a row may stand for several, which these sums do not pair with each other. */
    boolean hasCopies() {
        return blocks.stream().anyMatch(block -> block.tags().has(RowTags.Kind.COPIES));
    }

    /** Returns {@code sum_{i != j} f_i f_j' Q_l(z_i . z_j)}, or without {@code crossed} its diagonal as one row. */
    Matrix energy(int degree, boolean crossed) {
        Gegenbauer sphere = new Gegenbauer(dimension);
        GegenbauerSeries monic = new GegenbauerSeries(sphere, sphere.monic(degree));
        List<PanelBlock> all = blocks;
        double[] half = overBlocks(crossed ? labels * labels : labels, (sums, own, kernels) -> {
            PairKernels pairs = new PairKernels(Workspace.of(kernels), all.get(own), false);
            float[] partners = Layout.panel(labels);
            for (int other = 0; other <= own; other++) {
                pairs.addFactors(all.get(other), other == own, monic, partners);
            }
            pairs.addEnergy(partners, crossed, sums);
        });
        return (crossed ? plusTranspose(half, labels) : Matrix.ofRows(half).times(2))
                .times(sphere.leadingCoefficient(degree));
    }

    /** Returns the sum over pairs of {@code (f_i . f_j) Mat(H_l(z_i)) Mat(H_l(z_j))'}, unfolded as 1 x (l-1). */
    Matrix unfolding(int degree, boolean withDiagonal) {
        int d = dimension;
        PairKernels.Terms terms = terms(degree);
        List<PanelBlock> all = blocks;
        // The sums are a d x d matrix, then each row's factor of z z', then the factor of the identity.
        int selfAt = d * d;
        int identityAt = selfAt + all.size() * ROWS;
        double[] half = overBlocks(identityAt + 1, (sums, own, kernels) -> {
            PairKernels pairs = new PairKernels(Workspace.of(kernels), all.get(own), withDiagonal);
            float[] partners = Layout.panel(d);
            float[] ownSelf = Layout.column(Layout.STRIDE);
            float[] otherSelf = Layout.column(ROWS);
            for (int other = 0; other <= own; other++) {
                sums[identityAt] += pairs.addTerms(all.get(other), other == own, terms, partners, ownSelf, otherSelf);
                drain(otherSelf, sums, selfAt + other * ROWS);
            }
            drain(ownSelf, sums, selfAt + own * ROWS);
            pairs.addOuterProducts(partners, sums);
        });
        double[] self = overBlocks(d * (d + 1) / 2, (sums, own, kernels) -> {
            int from = selfAt + own * ROWS;
            kernels.addSecondMoment(
                    all.get(own),
                    Arrays.copyOfRange(half, from, from + all.get(own).rows()),
                    sums);
        });
        double c0 = new Gegenbauer(d).leadingCoefficient(degree);
        return plusTranspose(half, d)
                .plus(Matrix.ofLowerTriangle(d, self).times(2))
                .plus(Matrix.identity(d).times(2 * half[identityAt]))
                .times(c0 * c0);
    }

    /** With f monic of degree l-1, g = (l-1) f - t f' and s = 1/(d+2l-4), as in docs/engineering/design.md. */
    private PairKernels.Terms terms(int degree) {
        Gegenbauer sphere = new Gegenbauer(dimension);
        UnaryOperator<Polynomial> lowered =
                p -> p.times(degree - 1).plus(-1, p.derivative().timesT());
        double s = 1.0 / (dimension + 2 * degree - 4);
        Polynomial f = sphere.monic(degree - 1);
        Polynomial g = lowered.apply(f);
        Polynomial cross = f.plus(-2 * s, g)
                .plus(s * s, lowered.apply(g).plus(1, f.derivative().derivative()));
        return new PairKernels.Terms(
                new GegenbauerSeries(sphere, cross),
                new GegenbauerSeries(sphere, g.derivative().times(s * s).plus(-s, f.derivative())),
                new GegenbauerSeries(sphere, f.derivative().times(s * s)));
    }

    private double[] overBlocks(int length, Reducer.Terms<Integer> terms) {
        return storage.generate(blocks.size(), position -> (int) position).accumulate(Reducer.summing(length, terms));
    }

    private static void drain(float[] partial, double[] sums, int at) {
        for (int r = 0; r < ROWS; r++) {
            sums[at + r] += partial[Layout.at(r, 0)];
            partial[Layout.at(r, 0)] = 0;
        }
    }

    private static Matrix plusTranspose(double[] square, int size) {
        return Matrix.of(size, size, (i, j) -> square[i * size + j] + square[j * size + i]);
    }
}
