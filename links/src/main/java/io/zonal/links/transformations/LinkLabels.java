package io.zonal.links.transformations;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.core.LinearAlgebra;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Coefficient;
import io.zonal.api.spi.KnownLink;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Transformed;
import io.zonal.toolkit.labels.Channel;
import io.zonal.toolkit.labels.Slices;
import io.zonal.toolkit.plugin.Symmetric;
import java.util.Arrays;

/** Turns the coefficients of a known link into labels. */
final class LinkLabels {
    static final Option<Double> CLIP = Option.real("clip", "largest size of T, in standard deviations", 6, 1, 1e6);

    private LinkLabels() {}

    static KnownLink link(Problem problem) {
        return problem.link().orElseThrow(() -> new BadInputException("this transformation needs the link"));
    }

    /** Returns {@code zeta_k(y)}, scaled and clipped. */
    static Transformed hermite(Problem problem, int k, double clip) {
        return of(problem, link(problem).hermite(k), clip, "Hermite degree " + k);
    }

    /** Scales a coefficient to a mean square of 1, and clips it. Only with one index is its sign that of the signal. */
    static Transformed of(Problem problem, Coefficient coefficient, double clip, String where) {
        if (!(coefficient.energy() > 0)) {
            throw new BadInputException("the planner finds no signal in this link at " + where
                    + "; choose a degree at which the link has energy");
        }
        double factor = 1 / Math.sqrt(coefficient.energy());
        Samples samples = problem.samples().withLabels(coefficient.count(), (labels, radius, result) -> {
            coefficient.apply(labels, radius, result);
            for (int k = 0; k < result.length; k++) {
                result[k] = clipped(factor * result[k], clip);
            }
        });
        return link(problem).link().rank() == 1
                ? Transformed.ofPositiveSign(samples)
                : Transformed.ofUnknownSign(samples);
    }

    static double clipped(double value, double clip) {
        return Math.max(-clip, Math.min(clip, value));
    }

    /** Returns {@code I - E[z z' | y]^-1} for several Gaussian indices, with a floor under its eigenvalues. */
    static Transformed matrices(Problem problem, double floor, LinearAlgebra algebra) {
        Channel channel = Channel.of(link(problem), problem.samples().dimension());
        int rank = channel.rank();
        Slices slices = channel.slices();
        Matrix[] table = channel.bins().stream()
                .map(bin -> Symmetric.map(bin.second(), value -> Math.max(floor, 1 - 1 / value) / -floor, algebra))
                .toArray(Matrix[]::new);
        return Transformed.ofMatrices(
                problem.samples().withLabels(rank * rank, (y, radius, result) -> {
                    Matrix t = table[slices.indexOf(y[0])];
                    Arrays.setAll(result, k -> t.get(k / rank, k % rank));
                }),
                rank);
    }
}
