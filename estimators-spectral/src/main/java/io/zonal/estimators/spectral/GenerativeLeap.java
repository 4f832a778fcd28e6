package io.zonal.estimators.spectral;

import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.core.Shape;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Effort;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Skipped;
import io.zonal.toolkit.ConditionalLabels;
import io.zonal.toolkit.Curve;
import io.zonal.toolkit.Finding;
import io.zonal.toolkit.Hermite;
import io.zonal.toolkit.Radius;
import io.zonal.toolkit.Refinement;
import io.zonal.toolkit.Responses;
import io.zonal.toolkit.Smoother;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Partial trace for several indices, after Damian, Lee and Bruna. Each round takes the indices so far as part of the label, and adds the
 * directions that the Hermite tensor of some degree then shows. The trace of a tensor of several indices can vanish, as that of a parity
 * does, so the untraced tensor is unfolded as well. Nothing is refined.
 */
record GenerativeLeap(int highestDegree, Core core) implements Estimator {
    /** Some seconds of one core, for each untraced tensor. */
    private static final double WORK_LIMIT = 2e11;

    /** A higher degree is taken only if it explains this many times as much, as its directions are rougher. */
    private static final double CLEARLY_MORE = 1.5;

    private record Round(int degree, Smoother.Validated fit) {}

    @Override
    public Estimate estimate(Problem problem) {
        Refinement refinement = new Refinement(problem, Responses.Kind.LAW, core);
        Subspace known = Subspace.none(problem.samples().dimension());
        Optional<Smoother.Validated> below = Optional.empty();
        List<String> leaps = new ArrayList<>();
        if (refinement.rows().rows() < problem.samples().rows()) {
            problem.warn("for several directions, 'partial-trace' used a random "
                    + refinement.rows().rows() + " of " + problem.samples().rows() + " rows");
        }
        while (known.rank() < problem.rank()) {
            if (known.rank() == known.dimension() - 1) {
                return Estimate.of(
                        Subspace.spanning(known.basis().above(known.complement().basis())));
            }
            Round best = round(known, below, refinement, problem);
            leaps.add((best.fit.smoother().axes().rows() - known.rank()) + " at degree " + best.degree);
            below = Optional.of(best.fit);
            known = best.fit.smoother().span();
        }
        return Estimate.of(known).withNote("the leaps added directions: " + String.join(", then ", leaps));
    }

    private Round round(Subspace known, Optional<Smoother.Validated> below, Refinement refinement, Problem problem) {
        Samples rest = below.map(fit -> ConditionalLabels.given(fit.smoother(), refinement, core))
                .orElse(refinement.smoothers().samples());
        double before = below.map(Smoother.Validated::loss).orElse(0.0);
        return IntStream.rangeClosed(1, highestDegree)
                .boxed()
                .flatMap(k -> findings(known, rest, k, problem)
                        .map(finding -> new Round(
                                k,
                                refinement
                                        .smoothers()
                                        .best(finding.atRank(Math.min(problem.rank(), finding.promised()))))))
                .reduce((lower, higher) ->
                        before - higher.fit.loss() > CLEARLY_MORE * Math.max(0, before - lower.fit.loss())
                                ? higher
                                : lower)
                .orElseThrow();
    }

    private Stream<Finding> findings(Subspace known, Samples rest, int k, Problem problem) {
        int l = 2 - k % 2;
        if (k == l) {
            return Stream.of(Finding.of(known, rest, k, true, problem.seed(), core));
        }
        int d = rest.dimension();
        Curve factor = Hermite.radialFactor(d, k, l);
        double unit = Math.sqrt(Radius.of(rest, core.moments()).meanSquare() / d);
        double size = Math.sqrt(Hermite.radialEnergy(d, k, l));
        Samples traced = rest.withLabels(rest.labelCount(), (t, r, result) -> {
            double weight = factor.at(r / unit) / size;
            Arrays.setAll(result, c -> t[c] * weight);
        });
        Finding ofTrace = Finding.of(known, traced.cached(), l, true, problem.seed(), core);
        double work = Finding.work(Shape.of(rest), k, core).orElse(Double.POSITIVE_INFINITY);
        if (work > problem.effort().budget(WORK_LIMIT)) {
            problem.skip(new Skipped("the untraced tensor of degree " + k, Effort.covering(work, WORK_LIMIT)));
            return Stream.of(ofTrace);
        }
        return Stream.of(ofTrace, Finding.of(known, rest, k, true, problem.seed(), core));
    }
}
