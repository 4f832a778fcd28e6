package io.zonal.toolkit.plugin;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.AffineMap;
import io.zonal.api.core.Core;
import io.zonal.api.core.Moments;
import io.zonal.api.core.Spread;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.RowTags;
import io.zonal.api.data.Samples;
import io.zonal.api.data.Subsample;
import io.zonal.api.spi.Problem;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Prepares the rows for an estimator: draws some into memory, standardises them, or builds samples from arrays. */
public final class Rows {
    private Rows() {}

    /** Returns raw rows, one for each label, whose predictors come from a formula. */
    public static Blocks<RawBlock> of(int dimension, Matrix.Entries x, double[] labels, Core core) {
        return of(dimension, x, labels, RowTags.none(), core);
    }

    /** Does the same for rows with tags. */
    public static Blocks<RawBlock> of(int dimension, Matrix.Entries x, double[] labels, RowTags given, Core core) {
        RowTags tags = withUnitMeanWeight(given);
        return core.storage().stream(labels.length, position -> {
            int from = (int) position * RawBlock.MAX_ROWS;
            int count = Math.min(labels.length - from, RawBlock.MAX_ROWS);
            double[][] columns = new double[dimension][count];
            for (int j = 0; j < dimension; j++) {
                for (int r = 0; r < count; r++) {
                    columns[j][r] = x.at(from + r, j);
                }
            }
            return new RawBlock(columns, Arrays.copyOfRange(labels, from, from + count))
                    .withTags(tags.select(IntStream.range(from, from + count).toArray()));
        });
    }

    /** Scales any weights to a mean of 1. */
    public static RowTags withUnitMeanWeight(RowTags tags) {
        double[] weights = tags.get(RowTags.Kind.WEIGHT);
        return weights.length == 0
                ? tags
                : tags.with(
                        RowTags.Kind.WEIGHT,
                        Vectors.scaled(weights.length / Arrays.stream(weights).sum(), weights));
    }

    /** Returns the predictors of some of the rows, each with its position among those as its label. */
    public static Samples numbered(Subsample rows, int[] some, RowTags tags, Core core) {
        int d = rows.dimension();
        Matrix x = rows.inputs();
        double[] positions = IntStream.range(0, some.length).asDoubleStream().toArray();
        return core.samples(
                        of(d, (i, j) -> x.get(some[i], j), positions, tags.select(some), core), AffineMap.identity(d))
                .cached();
    }

    /** Draws at most so many rows into memory, and warns if that is not all. */
    public static Subsample atMost(int limit, String method, Problem problem) {
        Subsample some = problem.samples().subsample(limit, problem.seed());
        if (some.rows() < problem.samples().rows()) {
            problem.warn(method + " used a random " + some.rows() + " of "
                    + problem.samples().rows() + " rows");
        }
        return some;
    }

    /** Refuses more than two classes, in the name of a method that treats the label as a number. */
    public static void requireOrderedLabel(String method, Problem problem) {
        if (problem.classes() > 2) {
            throw new BadInputException(
                    method + " needs a numeric target or two classes, not " + problem.classes() + "; try sir or auto");
        }
    }

    /** Returns the samples with the label centred and scaled, for a method that treats it as a number. */
    public static Samples withStandardLabel(String method, Problem problem, Moments moments) {
        requireOrderedLabel(method, problem);
        Spread spread = moments.ofLabels(problem.samples());
        double mean = spread.mean()[0];
        double deviation = Math.sqrt(spread.covariance().get(0, 0));
        if (!(deviation > 0)) {
            throw new BadInputException("the target has the same value in every row");
        }
        return problem.samples().withLabels(1, (y, radius, result) -> result[0] = (y[0] - mean) / deviation);
    }

    /** Also brings the predictors to a variance of about 1, by one factor, for a method that is built for that scale. */
    public static Samples standardised(String method, Problem problem, Moments moments) {
        Samples samples = withStandardLabel(method, problem, moments);
        double variance =
                moments.meanLabels(samples.withLabels(1, (y, radius, result) -> result[0] = radius * radius))[0]
                        / samples.dimension();
        return variance > 0 && Math.abs(Math.log(variance)) > 0.1 ? samples.scaled(1 / Math.sqrt(variance)) : samples;
    }

    /** Returns at most so many rows, {@linkplain #standardised standardised}. */
    public static Subsample standardSample(int limit, String method, Problem problem, Moments moments) {
        return atMost(limit, method, problem.withSamples(standardised(method, problem, moments)));
    }
}
