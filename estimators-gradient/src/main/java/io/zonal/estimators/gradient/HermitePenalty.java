package io.zonal.estimators.gradient;

import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.core.Eigenpairs;
import io.zonal.api.core.Spread;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Traits;
import io.zonal.toolkit.plugin.CoreEstimatorProvider;
import io.zonal.toolkit.plugin.Parallel;
import io.zonal.toolkit.plugin.Rows;
import io.zonal.toolkit.plugin.Split;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;

/**
 * Follain and Bach's regularised feature learning. A weighted ridge fit on sampled Hermite features of the rotated inputs
 * alternates with a new rotation, and new importances of its axes, from the Gram matrix of the fit's derivatives.
 */
record HermitePenalty(int degree, int featureCount, int rounds, Core core) implements Estimator {
    private static final int MOST_ROWS = 10_000;

    /** The penalty is the sum of the derivatives' norms to this power. Under 1 it is concave, and picks few axes. */
    private static final double POWER = 0.33;

    /** Each further degree makes a feature so much less likely, and dearer. */
    private static final double DECAY = 0.5;

    private static final List<Double> PENALTIES = List.of(1e-5, 1e-4, 1e-3, 1e-2, 1e-1);

    /** Provides {@code hermite-penalty}. */
    public static final class Provider extends CoreEstimatorProvider {
        private static final Option<Integer> DEGREE = Option.integer("degree", "highest degree of a feature", 6, 1, 12);
        private static final Option<Integer> FEATURES =
                Option.integer("features", "features drawn in each round, beside the linear ones", 400, 10, 4000);
        private static final Option<Integer> ROUNDS = Option.integer("rounds", "fits and rotations", 8, 1, 100);

        public Provider() {
            super(
                    "hermite-penalty",
                    "ridge fits on Hermite features, whose penalty favours few directions",
                    Traits.of(),
                    DEGREE,
                    FEATURES,
                    ROUNDS);
        }

        @Override
        public Estimator create(Options options) {
            return new HermitePenalty(options.get(DEGREE), options.get(FEATURES), options.get(ROUNDS), core());
        }
    }

    @Override
    public Estimate estimate(Problem problem) {
        Samples rows = Rows.standardSample(MOST_ROWS, "'hermite-penalty'", problem, core.moments());
        Split split = Split.of(rows, problem.seed(), "'hermite-penalty'");
        int d = rows.dimension();
        RandomGenerator random = Seeds.generator(problem.seed(), "features");
        Matrix rotation = Matrix.identity(d);
        double[] values = DoubleStream.generate(() -> 1).limit(d).toArray();
        for (int round = 0; round < rounds; round++) {
            problem.announce("round " + (round + 1) + " of " + rounds);
            double[] importance = importances(values);
            List<List<Integer>> terms = draw(importance, random);
            HermiteFeatures features = new HermiteFeatures(terms);
            Spread spread =
                    core.moments().ofLabels(features.tabulate(split.training().withIndices(rotation)));
            Spread check =
                    core.moments().ofLabels(features.tabulate(split.held().withIndices(rotation)));
            double[] costs = terms.stream()
                    .mapToDouble(term ->
                            term.stream().mapToDouble(a -> 1 / importance[a]).sum() / Math.pow(DECAY, term.size()) / d)
                    .toArray();
            Ridge fit = Parallel.map(
                            core,
                            PENALTIES.size(),
                            k -> Ridge.fit(spread, f -> PENALTIES.get(k) * costs[f], core.algebra()))
                    .stream()
                    .min(Comparator.comparingDouble(ridge -> ridge.error(check)))
                    .orElseThrow();
            Eigenpairs axes =
                    core.algebra().eigen(derivativeGram(terms, fit.slopes().row(0), d));
            rotation = axes.vectors().times(rotation);
            values = axes.values();
        }
        return Estimate.of(Subspace.spanning(rotation.firstRows(problem.rank())))
                .withEigenvalues(values);
    }

    private static double[] importances(double[] eigenvalues) {
        double[] powers = Arrays.stream(eigenvalues)
                .map(value -> Math.pow(Math.max(value, 1e-6 * eigenvalues[0]), 1 - POWER / 2))
                .toArray();
        return Vectors.scaled(1 / Arrays.stream(powers).sum(), powers);
    }

    /** Draws a degree, and then axes: all by importance, or one at random, so that any axis can still enter. */
    private List<List<Integer>> draw(double[] importance, RandomGenerator random) {
        int d = importance.length;
        double[] cumulative = importance.clone();
        Arrays.parallelPrefix(cumulative, Double::sum);
        Set<List<Integer>> terms =
                new LinkedHashSet<>(HermiteFeatures.ofDegree(d, 1).toList());
        for (int tries = 0; degree > 1 && tries < 20 * featureCount && terms.size() < d + featureCount; tries++) {
            List<Integer> term = new ArrayList<>(random.nextBoolean() ? List.of(random.nextInt(d)) : List.of());
            while (term.size() < 2 || (term.size() < degree && random.nextDouble() < DECAY * DECAY)) {
                term.add(Math.min(d - 1, ~Arrays.binarySearch(cumulative, random.nextDouble())));
            }
            terms.add(term.stream().sorted().toList());
        }
        return List.copyOf(terms);
    }

    /** Returns the Gaussian mean of {@code grad f grad f'}. A derivative lowers one degree of each feature. */
    static Matrix derivativeGram(List<List<Integer>> terms, double[] coefficients, int d) {
        Map<List<Integer>, double[]> gradient = new LinkedHashMap<>();
        for (int f = 0; f < coefficients.length; f++) {
            for (Integer axis : new TreeSet<>(terms.get(f))) {
                List<Integer> lower = new ArrayList<>(terms.get(f));
                lower.remove(axis);
                gradient.computeIfAbsent(lower, term -> new double[d])[axis] +=
                        Math.sqrt(Collections.frequency(terms.get(f), axis)) * coefficients[f];
            }
        }
        Matrix parts = Matrix.ofRows(gradient.values().toArray(double[][]::new));
        return parts.transpose().times(parts);
    }
}
