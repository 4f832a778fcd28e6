package io.zonal.links.transformations;

import io.zonal.api.BadInputException;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Coefficient;
import io.zonal.api.spi.KnownLink;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Transformed;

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
            throw new BadInputException("the planner finds no signal in this link at " + where + "; see 'zonal plan'");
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
}
