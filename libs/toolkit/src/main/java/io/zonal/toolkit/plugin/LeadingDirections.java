package io.zonal.toolkit.plugin;

import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.core.EigenSearch;
import io.zonal.api.core.Eigenpairs;
import io.zonal.api.core.Harmonics;
import io.zonal.api.core.LinearAlgebra;
import io.zonal.api.core.Route;
import io.zonal.api.core.SymmetricOperator;
import io.zonal.api.core.TensorOperator;
import io.zonal.api.core.Unfolding;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Transformed;
import io.zonal.toolkit.polynomials.Counting;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** Reads directions off an unfolded harmonic moment: the step that the spectral and unfolding estimators share. */
public final class LeadingDirections {
    private static final double VECTOR_TOLERANCE = 1e-4;
    /** Folding a tensor to its directions averages most of its error away. */
    private static final double TENSOR_TOLERANCE = 1e-3;
    /** Enough to tell which end holds the signal, without waiting for the noisy end to converge. */
    private static final double ROUGH = 1e-2;
    /** The best direction in pure noise scores up to about 2 sqrt(d). Twice that is signal. */
    private static final double CLEAR = 4;
    /** Further eigenvectors than these add little to the span of their directions. */
    private static final int MOST_EIGENVECTORS = 24;

    private final Harmonics harmonics;
    private final LinearAlgebra algebra;

    /** Uses a core's tensors and solvers. */
    public LeadingDirections(Core core) {
        this.harmonics = core.harmonics();
        this.algebra = core.algebra();
    }

    /** Returns the problem's rank of directions that the leading eigenvectors of an unfolding are made of. */
    public Estimate find(Problem problem, Transformed labels, Unfolding unfolding) {
        warnIfAmbiguous(problem, labels, unfolding.degree());
        return new Search(problem, labels, unfolding).run();
    }

    /** Warns that in the plane, a harmonic has several equal peaks. */
    public static void warnIfAmbiguous(Problem problem, Transformed labels, int degree) {
        if (labels.samples().dimension() == 2 && degree > (labels.signKnown() ? 2 : 1)) {
            problem.warn("with two predictors, degree " + degree
                    + " cannot tell a direction from the same one turned by 180/" + degree + " degrees");
        }
    }

    private final class Search {
        private final Problem problem;
        private final Transformed labels;
        private final Unfolding unfolding;
        private final TensorOperator operator;
        private final RandomGenerator random;
        private final double tolerance;

        Search(Problem problem, Transformed labels, Unfolding unfolding) {
            this.problem = problem;
            this.labels = labels;
            this.unfolding = unfolding;
            this.operator = harmonics.unfold(labels.samples(), unfolding);
            this.random = Seeds.generator(problem.seed(), "lanczos");
            this.tolerance = unfolding.left() == 1 ? VECTOR_TOLERANCE : TENSOR_TOLERANCE;
        }

        Estimate run() {
            int rank = problem.rank();
            // s directions span C(s+a-1, a) symmetric tensors of order a.
            int count = (int) Math.max(rank, Math.min(Counting.monomials(rank, unfolding.left()), MOST_EIGENVECTORS));
            boolean eitherEnd = unfolding.form() == Unfolding.Form.BALANCED && !labels.signKnown();
            double[] start = Vectors.gaussian(operator.size(), random);
            Eigenpairs pairs =
                    eitherEnd ? fromEitherEnd(count, start) : algebra.extremes(operator, count, 0, tolerance, start);
            if (!pairs.converged()) {
                problem.warn("the leading eigenvalues of degree " + unfolding.degree()
                        + " are too close to separate, so the directions are uncertain");
            }
            double[] values = pairs.values();
            double[] strengths = Arrays.stream(values)
                    .map(value -> eitherEnd ? Math.abs(value) : value)
                    .toArray();
            int[] order = Symmetric.descending(strengths);
            Matrix directions = unfolding.left() == 1
                    ? Matrix.of(rank, operator.size(), (i, j) -> pairs.vectors().get(order[i], j))
                    : fold(pairs.vectors(), strengths, rank);
            Estimate estimate = Estimate.of(Subspace.spanning(directions))
                    .withEigenvalues(
                            Arrays.stream(order).mapToDouble(k -> values[k]).toArray());
            return unfolding.degree() > 2
                    ? estimate.withNote("the " + unfolding + ", " + describe(operator.route()))
                    : estimate;
        }

        /** Looks roughly at both ends of the spectrum, then sharpens the most convincing eigenvectors. */
        private Eigenpairs fromEitherEnd(int count, double[] start) {
            int bottom = Math.min(count, operator.size() - count);
            EigenSearch search = algebra.search(operator, count + bottom, start);
            if (count == 1) {
                // A clear signal need not wait for the other end, which is noise and slow to converge.
                Eigenpairs dominant = search.dominant(ROUGH);
                if (evidence(dominant)[0] > CLEAR * Math.sqrt(labels.samples().dimension())) {
                    return dominant.values()[0] > 0
                            ? search.extremes(1, 0, tolerance)
                            : search.extremes(0, 1, tolerance);
                }
            }
            double[] evidence = evidence(search.extremes(count, bottom, ROUGH));
            int high = 0;
            int low = 0;
            while (high + low < count) {
                if (evidence[high] >= evidence[evidence.length - 1 - low]) {
                    high++;
                } else {
                    low++;
                }
            }
            return search.extremes(high, low, tolerance);
        }

        /**
         * A few rows with extreme labels can give the largest eigenvalue, but not a large score. Only where
         * eigenvectors mix several directions must the eigenvalue do.
         */
        private double[] evidence(Eigenpairs pairs) {
            double[] signed = pairs.values();
            if (unfolding.left() == 1) {
                signed = harmonics.scores(labels.samples(), unfolding.degree(), pairs.vectors());
            } else if (problem.rank() == 1) {
                double[][] directions = Arrays.stream(pairs.vectors().toArray())
                        .map(vector ->
                                fold(Matrix.ofRows(vector), new double[] {1}, 1).row(0))
                        .toArray(double[][]::new);
                signed = harmonics.scores(labels.samples(), unfolding.degree(), Matrix.ofRows(directions));
            }
            return Arrays.stream(signed).map(Math::abs).toArray();
        }

        private Matrix fold(Matrix vectors, double[] strengths, int rank) {
            double floor = 1e-6 * Arrays.stream(strengths).map(Math::abs).max().orElseThrow();
            SymmetricOperator folded = operator.fold(
                    vectors,
                    Arrays.stream(strengths)
                            .map(strength -> Math.max(strength, floor))
                            .toArray());
            return algebra.extremes(folded, rank, 0, 1e-8, Vectors.gaussian(folded.size(), random))
                    .vectors();
        }
    }

    private static String describe(Route route) {
        return switch (route) {
            case PACKED -> "from the packed tensor";
            case MATRIX_FREE -> "by matrix-free products";
            case PAIRS -> "by pair sums";
        };
    }
}
