package io.zonal.estimators.spectral;

import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.core.Shape;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Effort;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Skipped;
import io.zonal.toolkit.polynomials.Curve;
import io.zonal.toolkit.polynomials.Hermite;
import io.zonal.toolkit.scatter.Radius;
import io.zonal.toolkit.smoothing.ConditionalLabels;
import io.zonal.toolkit.smoothing.Finding;
import io.zonal.toolkit.smoothing.Refinement;
import io.zonal.toolkit.smoothing.Smoother;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Partial trace for several indices, after Damian, Lee and Bruna. Each round takes the indices so far as part of the label, and adds the
 * directions that the Hermite tensor of some degree then shows. The trace of a tensor of several indices can vanish, as that of a parity
 * does, so the untraced tensor is unfolded as well. It conditions on sharpened directions, whose error would otherwise show at degree 1, and reports them unrefined.
 */
record GenerativeLeap(int highestDegree, Core core) implements Estimator {
    /** Some seconds of one core, for each untraced tensor. */
    private static final double WORK_LIMIT = 2e11;

    /** A higher degree is taken only if it explains this many times as much, as its directions are rougher. */
    private static final double CLEARLY_MORE = 1.5;

    private record Round(int degree, Finding finding, double gain) {}

    @Override
    public Estimate estimate(Problem problem) {
        Refinement refinement = Refinement.forConditioning("'partial-trace'", problem, core);
        Subspace found = Subspace.none(problem.samples().dimension());
        Optional<Smoother> sharp = Optional.empty();
        List<String> leaps = new ArrayList<>();
        while (found.rank() < problem.rank()) {
            if (found.rank() == found.dimension() - 1) {
                return Estimate.of(
                        Subspace.spanning(found.basis().above(found.complement().basis())));
            }
            Round best = round(sharp, refinement, problem);
            Matrix all = best.finding.directions().firstRows(Math.min(problem.rank(), best.finding.promised()));
            int added = all.rows() - found.rank();
            leaps.add(added + " at degree " + best.degree);
            found = Subspace.spanning(found.basis().above(all.block(found.rank(), added, 0, all.columns())));
            if (found.rank() < problem.rank()) {
                sharp = Optional.of(refinement.polish(Subspace.spanning(all)));
            }
        }
        return Estimate.of(found).withNote("the leaps added directions: " + String.join(", then ", leaps));
    }

    /** Takes the best of the findings that stand above the noise. If none does, it says so, and takes the best of all. */
    private Round round(Optional<Smoother> below, Refinement refinement, Problem problem) {
        Subspace known =
                below.map(Smoother::span).orElse(Subspace.none(problem.samples().dimension()));
        Samples rest = below.map(fit -> ConditionalLabels.given(fit, refinement, core))
                .orElse(refinement.smoothers().samples());
        double before =
                below.map(fit -> refinement.smoothers().best(known).loss()).orElse(0.0);
        List<Round> all = IntStream.rangeClosed(1, highestDegree)
                .boxed()
                .flatMap(k -> findings(known, rest, k, problem)
                        .map(finding -> new Round(
                                k,
                                finding,
                                before
                                        - refinement
                                                .smoothers()
                                                .best(finding.atRank(Math.min(problem.rank(), finding.promised())))
                                                .loss())))
                .toList();
        List<Round> clear =
                all.stream().filter(round -> round.finding.isClear()).toList();
        if (clear.isEmpty()) {
            problem.warn("no degree up to " + highestDegree + " showed direction " + (known.rank() + 1)
                    + " clearly, so it may be noise");
        }
        return (clear.isEmpty() ? all : clear)
                .stream()
                        .reduce((lower, higher) ->
                                higher.gain > CLEARLY_MORE * Math.max(0, lower.gain) ? higher : lower)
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
