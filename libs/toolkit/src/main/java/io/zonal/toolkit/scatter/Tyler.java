package io.zonal.toolkit.scatter;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.AffineMap;
import io.zonal.api.core.Core;
import io.zonal.api.core.RawSample;
import io.zonal.api.core.Spread;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.plugin.Rows;
import io.zonal.toolkit.plugin.Symmetric;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Tyler's scatter, about the centre of Hettmansperger and Randles: the affine map under which the rows' directions {@code z} have the mean 0
 * and the second moment {@code I / d}. It reads only directions, so no law of the radius can upset it.
 */
public final class Tyler {
    /** With a kurtosis of this many times a Gaussian's, the covariance is so much noisier. */
    private static final double HEAVY = 1.5;

    private static final int SAMPLE = 2000;
    private static final int FEWEST_ROWS = 50;
    private static final int MOST_ROUNDS = 60;

    /** A round is the last if it moves the map by less than this share of its sampling variance. */
    private static final double SETTLED = 0.01;

    /** The iteration fails if the directions have no more than this second moment along some axis. */
    private static final double FLAT = 1e-6;

    private final Core core;
    private final double[] centre;
    private final double[] scales;

    /** What mixes the scaled columns, and its inverse. */
    private Matrix mixing;

    private Matrix unmixing;
    private double meanInverseRadius = 1;

    private record Scatter(Matrix centre, Matrix covariance, double fourthMoment) implements Spread {
        @Override
        public double[] mean() {
            return centre.row(0);
        }
    }

    private Tyler(double[] centre, double[] scales, Core core) {
        this.core = core;
        this.centre = centre;
        this.scales = scales;
        this.mixing = Matrix.identity(centre.length);
        this.unmixing = mixing;
    }

    /** Returns it in place of the plain spread of some rows, if they are elliptical with heavy tails. None of their columns is constant. */
    public static Optional<Spread> inPlaceOf(Spread plain, Blocks<RawBlock> rows, long count, Core core) {
        Matrix covariance = plain.covariance();
        int d = covariance.rows();
        double ofGaussian = Math.pow(covariance.trace(), 2) + 2 * Symmetric.sumOfSquares(covariance);
        int size = Math.max(SAMPLE, 4 * d);
        if (d < 2 || count < Math.max(FEWEST_ROWS, 2L * d) || !(plain.fourthMoment() > HEAVY * ofGaussian)) {
            return Optional.empty();
        }
        double[] means = plain.mean();
        AffineMap scaled = AffineMap.scaling(
                d,
                IntStream.range(0, d)
                        .mapToObj(j -> new AffineMap.Column(j, means[j], 1 / Math.sqrt(covariance.get(j, j))))
                        .toList());
        RawSample sample = core.draw(rows, count, (block, kernels) -> block, scaled, size, 0);
        double[][] columns = IntStream.range(0, d).mapToObj(sample::column).toArray(double[][]::new);
        double[][] sorted = Arrays.stream(columns)
                .map(column -> Arrays.stream(column).sorted().toArray())
                .toArray(double[][]::new);
        int n = sample.rows();
        if (Arrays.stream(sorted).anyMatch(column -> column[3 * n / 8] == column[5 * n / 8])) {
            return Optional.empty();
        }
        Tyler fit = new Tyler(
                Arrays.stream(sorted).mapToDouble(column -> column[n / 2]).toArray(),
                Arrays.stream(sorted)
                        .mapToDouble(column -> column[3 * n / 4] - column[n / 4])
                        .toArray(),
                core);
        Blocks<RawBlock> some =
                Rows.of(d, (i, j) -> columns[j][i], new double[n], core).cached();
        boolean isElliptical = fit.settles(some, n) && !Ellipticity.isFar(Problem.of(fit.mapped(some)), core);
        return isElliptical && fit.settles(rows, count) ? Optional.of(fit.spread()) : Optional.empty();
    }

    private Samples mapped(Blocks<RawBlock> rows) {
        return core.samples(
                rows,
                AffineMap.mixing(
                        centre.length,
                        IntStream.range(0, centre.length)
                                .mapToObj(j -> new AffineMap.Column(j, centre[j], 1 / scales[j]))
                                .toList(),
                        mixing));
    }

    /** Takes Weiszfeld's step in the centre and Tyler's in the shape, until both are small. */
    private boolean settles(Blocks<RawBlock> rows, long count) {
        int d = centre.length;
        for (int round = 0; round < MOST_ROUNDS; round++) {
            Samples directions = mapped(rows)
                    .withLabels(2, (y, radius, result) -> {
                        result[0] = 1;
                        result[1] = radius > 0 ? 1 / radius : 0;
                    })
                    .cached();
            double[] first = core.moments().first(directions);
            Matrix second = core.moments().second(directions).times(d);
            if (core.algebra().factor(second.plusDiagonal(-FLAT)).isEmpty()) {
                return false;
            }
            meanInverseRadius = core.moments().meanLabels(directions)[1];
            double[] step = unmixing.times(first);
            Arrays.setAll(centre, j -> centre[j] + scales[j] * step[j] / meanInverseRadius);
            mixing = Symmetric.map(second, value -> 1 / Math.sqrt(value), core.algebra())
                    .times(mixing);
            unmixing = unmixing.times(Symmetric.map(second, Math::sqrt, core.algebra()));
            if (count * (Vectors.dot(first, first) + Symmetric.sumOfSquares(second.plusDiagonal(-1)) / d / d)
                    < SETTLED) {
                return true;
            }
        }
        return false;
    }

    /**
     * Returns the moments of rows whose mean and covariance would be as noisy as this centre and shape. For Gaussian rows the
     * scale is about their own.
     */
    private Spread spread() {
        int d = centre.length;
        double variance = d / Math.pow((d - 1) * meanInverseRadius, 2);
        Matrix shape = unmixing.times(unmixing.transpose());
        Matrix covariance = Matrix.of(d, d, (i, j) -> variance * scales[i] * scales[j] * shape.get(i, j));
        return new Scatter(Matrix.ofRows(centre), covariance, Math.pow((d + 2) * covariance.trace() / d, 2));
    }
}
