package io.zonal.toolkit.labels;

import io.zonal.api.BadInputException;
import io.zonal.api.core.Moments;
import io.zonal.api.core.Unfolding;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.InputLaw;
import io.zonal.api.spi.KnownLink;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Transformed;
import io.zonal.toolkit.polynomials.Curve;
import io.zonal.toolkit.polynomials.Hermite;
import io.zonal.toolkit.scatter.Radius;
import java.util.List;
import java.util.Optional;

/** What the estimators that are built on {@code T(y) He_k(w . x)} share. */
public final class HermiteLabels {
    /** The degree of the Hermite polynomial. */
    public static final Option<Optional<Integer>> DEGREE = Option.integer(
                    "degree",
                    "degree k of the Hermite polynomial; auto is the link's generative exponent",
                    1,
                    1,
                    Unfolding.MAX_DEGREE)
            .orAuto();

    private HermiteLabels() {}

    /** Returns the degree that the user chose, or else the one that the link calls for. */
    public static int degree(Optional<Integer> chosen, Problem problem) {
        return chosen.orElseGet(() -> problem.link()
                .orElseThrow(() -> new BadInputException("give the estimator's option 'degree', or name the link"))
                .generativeExponent()
                .orElseThrow(() -> new BadInputException("the planner found no generative exponent for this link")));
    }

    /**
     * Returns the label columns {@code T(y) beta_{k,l}(r)}: the harmonic parts of {@code T He_k}, for each function
     * {@code T} and, within it, each degree {@code l}. Rows that are far from unit variance, such as unit vectors, are
     * scaled to it. With a constant radius, the sign of the lower parts is not known.
     */
    public static Transformed split(Problem problem, int k, List<Integer> degrees, Moments moments) {
        Transformed labels = problem.transformation().applyHermite(problem, k);
        int d = labels.samples().dimension();
        Optional<InputLaw> inputs = problem.link().map(KnownLink::inputs);
        double variance = inputs.map(law -> law.hidesRadius() ? 1.0 / d : 1)
                .orElseGet(() -> Radius.of(problem.samples(), moments).meanSquare() / d);
        double unit = Math.abs(Math.log(variance)) < 0.2 ? 1 : Math.sqrt(variance);
        Curve[] factors =
                degrees.stream().map(l -> Hermite.radialFactor(d, k, l)).toArray(Curve[]::new);
        Samples parts = labels.samples().withLabels(labels.samples().labelCount() * factors.length, (t, r, result) -> {
            for (int c = 0; c < result.length; c++) {
                result[c] = t[c / factors.length] * factors[c % factors.length].at(r / unit);
            }
        });
        boolean signKnown = labels.signKnown()
                && (degrees.contains(k)
                        || inputs.filter(law -> law.isGaussian() && !law.hidesRadius())
                                .isPresent());
        return signKnown ? Transformed.ofPositiveSign(parts) : Transformed.ofUnknownSign(parts);
    }
}
