package io.zonal.estimators.auto.leap;

import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.core.Shape;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Effort;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Skipped;
import io.zonal.estimators.auto.HighDegrees;
import io.zonal.toolkit.scatter.Ellipticity;
import io.zonal.toolkit.smoothing.ConditionalLabels;
import io.zonal.toolkit.smoothing.Finding;
import io.zonal.toolkit.smoothing.Refinement;
import io.zonal.toolkit.smoothing.Responses;
import io.zonal.toolkit.smoothing.Smoother;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/** One round's search of the degrees, beside the directions that are known. */
record DegreeSearch(Optional<Smoother> known, Refinement refinement, Problem problem, Core core) {
    /** A few seconds of one core, for each degree. A degree that would take more is given fewer rows. */
    private static final double WORK_LIMIT = 1e11;

    /** The same for the first look of a draft: a fraction of a second. */
    private static final double DRAFT_WORK_LIMIT = 6e9;

    /** On fewer rows, a degree that is dear enough to need thinning shows only noise. */
    private static final int FEWEST_ROWS = 1000;

    /** The knots of the second look, which give the label's rank and its size. */
    private static final int FEW_KNOTS = 3;

    /** Known directions that leave less than this share of those functions' variance leave nothing to look for. */
    private static final double NOTHING_LEFT = 0.02;

    /**
     * Looks at the usual degrees with many functions of the label. If nothing is clear, it looks again with few, which affords more
     * rows and higher degrees, until something is.
     */
    List<Finding> upTo(int highestDegree, boolean mayLookAgain) {
        boolean draft = problem.stage() == Problem.Stage.DRAFT;
        Samples rich = known.map(smoother -> ConditionalLabels.given(smoother, refinement, core))
                .orElse(refinement.smoothers().samples());
        List<Finding> findings = new ArrayList<>();
        List<Integer> unfinished = new ArrayList<>();
        for (int degree = 1; degree <= highestDegree; degree++) {
            long rows = degree > HighDegrees.USUAL
                    ? 0
                    : affordableRows(rich, degree, draft ? DRAFT_WORK_LIMIT : WORK_LIMIT);
            if (rows > 0) {
                findings.add(find(rich, rows, degree, false));
            }
            if (rows < rich.rows() && rich.rows() >= HighDegrees.fewestRows(degree, rich.dimension())) {
                unfinished.add(degree);
            }
        }
        if (mayLookAgain
                && !unfinished.isEmpty()
                && findings.stream().noneMatch(Finding::isClear)
                && !(draft && Ellipticity.isFar(problem, core))) {
            lookAgain(unfinished).ifPresent(findings::add);
        }
        return findings;
    }

    private Optional<Finding> lookAgain(List<Integer> degrees) {
        Responses few = Responses.ofLaw(problem, FEW_KNOTS, core);
        Samples labelled = few.applyTo(refinement.rows());
        if (known.filter(fit -> Smoother.fit(labelled, fit.axes(), fit.basis(), fit.ridge(), core)
                                .residuals()
                                .trace()
                        < NOTHING_LEFT * few.size())
                .isPresent()) {
            return Optional.empty();
        }
        Samples lean = known.map(smoother -> ConditionalLabels.few(smoother, few, refinement, core))
                .orElseGet(labelled::cached);
        for (int degree : degrees) {
            long rows = affordableRows(lean, degree, WORK_LIMIT);
            long fewest = (long) Math.min(
                    (double) lean.rows(), Math.max(FEWEST_ROWS, HighDegrees.fewestRows(degree, lean.dimension())));
            if (rows < lean.rows()) {
                problem.skip(new Skipped(
                        "leap at degree " + degree + (rows < fewest ? "" : " on more rows"),
                        Effort.covering(
                                work(lean, rows < fewest ? fewest : Math.min(lean.rows(), rows * 3 / 2), degree),
                                WORK_LIMIT)));
            }
            Optional<Finding> found = rows < fewest
                    ? Optional.empty()
                    : Optional.of(find(lean, rows, degree, true)).filter(Finding::isClear);
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    private Finding find(Samples rest, long rows, int degree, boolean trustsGaps) {
        return Finding.of(
                known.map(Smoother::span).orElse(Subspace.none(rest.dimension())),
                rows == rest.rows() ? rest : rest.subsample((int) rows, problem.seed()),
                degree,
                trustsGaps,
                problem.seed(),
                core);
    }

    /** Returns how many rows a budget affords, or 0 if those are too few. */
    private long affordableRows(Samples rest, int degree, double normalLimit) {
        return LongStream.iterate(rest.rows(), rows -> rows >= Math.min(FEWEST_ROWS, rest.rows()), rows -> rows * 4 / 5)
                .filter(rows -> degree == 1
                        || work(rest, rows, degree) <= problem.effort().budget(normalLimit))
                .findFirst()
                .orElse(0);
    }

    private double work(Samples rest, long rows, int degree) {
        return Finding.work(new Shape(rows, rest.dimension(), rest.labelCount()), degree, core)
                .orElse(Double.POSITIVE_INFINITY);
    }
}
