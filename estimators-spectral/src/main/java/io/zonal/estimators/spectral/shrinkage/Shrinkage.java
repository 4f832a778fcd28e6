package io.zonal.estimators.spectral.shrinkage;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.core.Design;
import io.zonal.api.core.SlicedMoments;
import io.zonal.api.data.RowTags;
import io.zonal.api.data.Samples;
import io.zonal.api.data.Subsample;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.dependence.RowGroups;
import io.zonal.toolkit.plugin.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A linear regression on standardised columns that is kept small: by a penalty, or by few components. Of several settings
 * it takes the one that best predicts held-out rows.
 */
record Shrinkage(String name, List<Setting> settings, Core core) implements Estimator {
    /** The cells that are held in memory, in several copies, to choose the setting. */
    private static final int MOST_CELLS = 300_000;

    /** The cells of a table that is too wide for a covariance, to which the last fit is limited too. */
    private static final int MOST_WIDE_CELLS = 2_000_000;

    private static final int FEWEST_ROWS = 500;

    /** Up to this many columns, the last fit takes the covariance of all rows. */
    private static final int WIDEST_COVARIANCE = 2000;

    private static final int FOLDS = 5;

    /** Folds are added until this many rows were held out. */
    private static final int ENOUGH_HELD = 400;

    /** Conjugate gradients have converged by then under any penalty that could win. */
    private static final int STEPS_TO_CHOOSE = 60;

    /**
     * One amount of shrinkage.
     *
     * @param penalty the factor of the squared coefficients, beside the mean squared error
     */
    record Setting(int steps, double penalty, String note) {}

    /** The covariance of the samples, as an operator, and that with the label. */
    private record Equations(UnaryOperator<double[]> covariance, Matrix cross, Matrix mean, double meanLabel) {}

    @Override
    public Estimate estimate(Problem problem) {
        Rows.requireOrderedLabel("'" + name + "'", problem);
        Samples all = problem.samples();
        int d = all.dimension();
        int limit = Math.max(FEWEST_ROWS, (d > WIDEST_COVARIANCE ? MOST_WIDE_CELLS : MOST_CELLS) / d);
        Subsample some = d > WIDEST_COVARIANCE
                ? Rows.atMost(limit, "'" + name + "'", problem)
                : all.subsample(limit, problem.seed());
        Optional<SlicedMoments> moments = d > WIDEST_COVARIANCE
                        || (problem.unmixing().isPresent() && some.rows() == all.rows())
                        || some.rows() < d / 2
                ? Optional.empty()
                : Optional.of(core.moments().sliced(all, new double[0], false));
        Columns columns = Columns.of(problem, some, moments);
        Setting chosen = settings.size() == 1 ? settings.get(0) : best(some, columns, problem.seed());
        KrylovPath path =
                columns.path(moments.map(Shrinkage::of).orElseGet(() -> of(some)), Math.min(chosen.steps(), d));
        if (path.isEmpty()) {
            throw new BadInputException(
                    "the target is uncorrelated with every predictor, so '" + name + "' finds no direction");
        }
        return Estimate.of(Subspace.spanning(columns.toSamples().apply(path.solve(chosen.steps(), chosen.penalty()))))
                .withNote(chosen.note());
    }

    /** The standardised columns {@code T x} of samples {@code x}: the products with {@code T}, and with its transpose. */
    private record Columns(UnaryOperator<double[]> fromSamples, UnaryOperator<double[]> toSamples) {
        static Columns of(Problem problem, Subsample some, Optional<SlicedMoments> moments) {
            if (problem.unmixing().isPresent()) {
                return new Columns(
                        problem.unmixing().get()::times,
                        problem.unmixing().get().transpose()::times);
            }
            RowGroups weighted = RowGroups.of(some);
            double[] variances = moments.map(SlicedMoments::covariance)
                    .map(covariance -> IntStream.range(0, some.dimension())
                            .mapToDouble(j -> covariance.get(j, j))
                            .toArray())
                    .orElseGet(() -> Arrays.stream(some.inputs().transpose().toArray())
                            .mapToDouble(weighted::variance)
                            .toArray());
            UnaryOperator<double[]> scale = vector -> IntStream.range(0, vector.length)
                    .mapToDouble(j -> variances[j] > 0 ? vector[j] / Math.sqrt(variances[j]) : 0)
                    .toArray();
            return new Columns(scale, scale);
        }

        KrylovPath path(Equations equations, int steps) {
            return new KrylovPath(
                    w -> fromSamples.apply(equations.covariance().apply(toSamples.apply(w))),
                    fromSamples.apply(equations.cross().row(0)),
                    steps);
        }
    }

    private static long rowsStoodFor(Subsample rows) {
        return Math.max(rows.rows(), (long)
                Arrays.stream(rows.tags().get(RowTags.Kind.COPIES)).sum());
    }

    private Setting best(Subsample rows, Columns columns, long seed) {
        // The rows may be a fold of the same seed themselves.
        long own = Seeds.derive(seed, "shrinkage");
        double[] errors = new double[settings.size()];
        long held = 0;
        for (int k = 0; k < FOLDS && (held < ENOUGH_HELD || rows.tags().areDependent()); k++) {
            Samples testing = rows.fold(own, k / (double) FOLDS, (k + 1.0) / FOLDS);
            Samples training = rows.fold(own, (k + 1.0) / FOLDS, 1 + k / (double) FOLDS);
            if (testing.rows() > 0 && training.rows() > 1) {
                Subsample tested = testing.subsample(Integer.MAX_VALUE, own);
                held += rowsStoodFor(tested);
                addErrors(of(training.subsample(Integer.MAX_VALUE, own)), tested, columns, errors);
            }
        }
        return settings.get(IntStream.range(0, errors.length).reduce(0, (a, b) -> errors[b] < errors[a] ? b : a));
    }

    private void addErrors(Equations equations, Subsample testing, Columns columns, double[] errors) {
        KrylovPath path = columns.path(equations, Math.min(STEPS_TO_CHOOSE, testing.dimension()));
        if (path.isEmpty()) {
            return;
        }
        double[][] fits = settings.stream()
                .map(setting -> columns.toSamples().apply(path.solve(setting.steps(), setting.penalty())))
                .toArray(double[][]::new);
        double[][] indices = core.regressions().design(testing.inputs()).times(fits);
        double[] labels = testing.labels().column(0);
        RowTags tags = testing.tags();
        for (int k = 0; k < errors.length; k++) {
            double intercept = equations.meanLabel()
                    - Vectors.dot(fits[k], equations.mean().row(0));
            for (int i = 0; i < labels.length; i++) {
                errors[k] += tags.weight(i) * Math.pow(labels[i] - intercept - indices[k][i], 2);
            }
        }
    }

    private static Equations of(SlicedMoments moments) {
        int d = moments.mean().length - 1;
        Matrix joint = moments.covariance();
        return new Equations(
                joint.block(0, d, 0, d)::times,
                joint.block(d, 1, 0, d),
                Matrix.ofRows(Arrays.copyOf(moments.mean(), d)),
                moments.mean()[d]);
    }

    private Equations of(Subsample rows) {
        Matrix x = rows.inputs();
        RowGroups weighted = RowGroups.of(rows);
        double total = weighted.totalWeight();
        double[] mean = Arrays.stream(x.transpose().toArray())
                .mapToDouble(weighted::mean)
                .toArray();
        Design centred = core.regressions().design(Matrix.of(x.rows(), x.columns(), (i, j) -> x.get(i, j) - mean[j]));
        UnaryOperator<double[]> meanProduct = factors -> {
            double[][] sums = {new double[mean.length]};
            centred.addTransposed(new double[][] {weighted.weighted(factors)}, sums);
            return Vectors.scaled(1 / total, sums[0]);
        };
        double[] labels = rows.labels().column(0);
        double meanLabel = weighted.mean(labels);
        return new Equations(
                v -> meanProduct.apply(centred.times(new double[][] {v})[0]),
                Matrix.ofRows(meanProduct.apply(
                        Arrays.stream(labels).map(y -> y - meanLabel).toArray())),
                Matrix.ofRows(mean),
                meanLabel);
    }

    @Override
    public OptionalDouble work(Problem problem) {
        double cells = (double) problem.samples().rows() * problem.samples().dimension();
        return OptionalDouble.of(100 * Math.min(cells, MOST_CELLS) * FOLDS
                + 2 * cells * problem.samples().dimension());
    }
}
