package io.zonal.core.simd.harmonic;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Cost;
import io.zonal.api.core.Harmonics;
import io.zonal.api.core.Route;
import io.zonal.api.core.Shape;
import io.zonal.api.core.TensorOperator;
import io.zonal.api.core.Unfolding;
import io.zonal.api.core.Walkers;
import io.zonal.api.data.Reducer;
import io.zonal.api.data.Samples;
import io.zonal.api.data.Storage;
import io.zonal.core.simd.kernel.Factors;
import io.zonal.core.simd.kernel.GegenbauerSeries;
import io.zonal.core.simd.kernel.LaneWalkers;
import io.zonal.core.simd.kernel.PanelBlock;
import io.zonal.core.simd.kernel.TensorKernels;
import io.zonal.core.simd.kernel.Workspace;
import io.zonal.core.simd.lanes.Backend;
import io.zonal.core.simd.lanes.Layout;
import io.zonal.toolkit.polynomials.Gegenbauer;
import io.zonal.toolkit.polynomials.Polynomial;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Builds harmonic moments by the route that the {@link CostModel} prefers. */
public final class HarmonicMoments implements Harmonics {
    private final Backend backend;
    private final Storage storage;
    private final int threads;

    /** Uses {@code storage} to spread pair sums over its {@code threads}. */
    public HarmonicMoments(Backend backend, Storage storage, int threads) {
        this.backend = backend;
        this.storage = storage;
        this.threads = threads;
    }

    @Override
    public Cost cost(Shape shape, Unfolding unfolding) {
        return new CostModel(shape, threads).unfolding(unfolding);
    }

    @Override
    public Cost energyCost(Shape shape, int degree) {
        return new CostModel(shape, threads).energy(degree);
    }

    @Override
    public TensorOperator unfold(Samples samples, Unfolding unfolding) {
        if (unfolding.form() == Unfolding.Form.BALANCED && samples.labelCount() != 1) {
            throw new IllegalArgumentException("the balanced form needs one label column, not " + samples.labelCount());
        }
        Route route =
                affordable(new CostModel(Shape.of(samples), threads).unfolding(unfolding), "the " + unfolding, samples);
        SymmetricTensors tensors =
                new SymmetricTensors(new Monomials(samples.dimension(), Math.max(2, unfolding.degree())));
        HarmonicMap.Source source = new HarmonicMap.Source(
                route == Route.PAIRS ? samples : samples.cached(), route == Route.PACKED, tensors, backend);
        UnaryOperator<double[]> product = route == Route.PAIRS
                ? byPairs(source, unfolding)
                : sum(unfolding.isOffDiagonal() ? OffDiagonal.terms(source, unfolding) : byMoments(source, unfolding));
        return new UnfoldedOperator(tensors, unfolding.left(), product, route);
    }

    private UnaryOperator<double[]> byPairs(HarmonicMap.Source source, Unfolding unfolding) {
        double m = source.samples().totalWeight();
        PairSums pairs = new PairSums(source.samples(), storage);
        boolean keepsDiagonal = unfolding.form() == Unfolding.Form.WITH_DIAGONAL;
        UnaryOperator<double[]> product = pairs.unfolding(unfolding.degree(), keepsDiagonal || pairs.hasCopies())
                .times(1 / (m * m))::times;
        return keepsDiagonal || !pairs.hasCopies() ? product : sum(List.of(product, minusDiagonal(source, unfolding)));
    }

    private static UnaryOperator<double[]> minusDiagonal(HarmonicMap.Source source, Unfolding unfolding) {
        double m = source.samples().totalWeight();
        int a = unfolding.left();
        double[] removed = Vectors.scaled(
                -1 / (m * m), Patterns.ofDiagonal(source.samples().dimension(), a, unfolding.right()));
        return new HarmonicMap(source, Factors.selfPairs(), a, a, removed)::toLeft;
    }

    private static List<UnaryOperator<double[]>> byMoments(HarmonicMap.Source source, Unfolding unfolding) {
        Samples samples = source.samples();
        int d = samples.dimension();
        int a = unfolding.left();
        int b = unfolding.right();
        double m = samples.totalWeight();
        double[] patterns = Vectors.scaled(1 / m, Patterns.ofUnfolding(d, a, b));
        List<UnaryOperator<double[]>> terms = new ArrayList<>();
        for (int k = 0; k < samples.labelCount(); k++) {
            HarmonicMap map = new HarmonicMap(source, Factors.column(k), a, b, patterns);
            terms.add(unfolding.form() == Unfolding.Form.BALANCED ? map::toLeft : v -> map.toLeft(map.toRight(v)));
        }
        if (unfolding.form() == Unfolding.Form.DIAGONAL_FREE) {
            terms.add(minusDiagonal(source, unfolding));
        }
        return terms;
    }

    private static UnaryOperator<double[]> sum(List<UnaryOperator<double[]>> terms) {
        return v -> {
            double[] sum = new double[v.length];
            terms.forEach(term -> Vectors.addScaled(sum, 1, term.apply(v)));
            return sum;
        };
    }

    @Override
    public Matrix energy(Samples samples, int degree) {
        return new Energies(samples, degree, backend, storage).by(energyRoute(samples, degree), true);
    }

    @Override
    public double[] energies(Samples samples, int degree) {
        return new Energies(samples, degree, backend, storage)
                .by(energyRoute(samples, degree), false)
                .row(0);
    }

    private Route energyRoute(Samples samples, int degree) {
        return affordable(
                new CostModel(Shape.of(samples), threads).energy(degree), "the energy of degree " + degree, samples);
    }

    @Override
    public double[] scores(Samples samples, int degree, Matrix directions) {
        int count = directions.rows();
        double[] totals = samples.accumulate(Reducer.summing(2 * count, (sums, block, kernels) -> {
            float[] factors = PanelBlock.of(block).factors();
            for (int k = 0; k < count; k++) {
                double[] q = kernels.gegenbauer(block, degree, directions.row(k));
                for (int r = 0; r < q.length; r++) {
                    double term = factors[Layout.at(r, 0)] * q[r];
                    sums[2 * k] += term;
                    sums[2 * k + 1] += term * term;
                }
            }
        }));
        return IntStream.range(0, count)
                .mapToDouble(k -> totals[2 * k + 1] > 0 ? totals[2 * k] / Math.sqrt(totals[2 * k + 1]) : 0)
                .toArray();
    }

    @Override
    public double[] contract(Samples samples, int degree, double[] v) {
        Gegenbauer sphere = new Gegenbauer(samples.dimension());
        Polynomial q = sphere.polynomial(degree);
        Factors alongZ = new GegenbauerSeries(sphere, q.derivative()).times(Factors.column(0), v);
        Factors alongV = new GegenbauerSeries(
                        sphere, q.times(degree).plus(-1, q.derivative().timesT()))
                .times(Factors.column(0), v);
        int d = v.length;
        double[] totals = samples.accumulate(Reducer.summing(d + 1, (sums, any, kernels) -> {
            PanelBlock block = PanelBlock.of(any);
            Workspace space = Workspace.of(kernels);
            TensorKernels moments = new TensorKernels(space, block);
            double[] scalar = new double[1];
            moments.addMoment(1, alongZ.of(block, space), sums);
            moments.addMoment(0, alongV.of(block, space), scalar);
            sums[d] += scalar[0];
        }));
        double[] sum = Arrays.copyOf(totals, d);
        Vectors.addScaled(sum, totals[d], v);
        return Vectors.scaled(1 / (degree * samples.totalWeight()), sum);
    }

    @Override
    public Walkers walkers(Walkers.Objective objective, Matrix starts, double[] signs) {
        return new LaneWalkers(backend.newPrimitives(), objective, starts, signs);
    }

    private static Route affordable(CostModel.Price price, String task, Samples samples) {
        if (!price.fits()) {
            throw BadInputException.tooLarge(
                    task + " of " + samples.rows() + " rows in dimension " + samples.dimension(),
                    price.bytes(),
                    price.free());
        }
        return price.route();
    }
}
