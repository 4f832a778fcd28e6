package io.zonal.simulation;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.TableBuilder;
import io.zonal.api.spi.InputLaw;
import io.zonal.api.spi.Link;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;

/** Rows of a link on random directions. Each block is drawn from the seed and its position alone. */
public final class SimulatedRows {
    private static final int MOST_COLUMNS = 100_000;

    private final Link link;
    private final InputLaw inputs;
    private final Matrix directions;

    /** The rows whose products with {@code x} are the indices. */
    private final Matrix axes;

    private final long rows;
    private final long seed;

    /** Draws the directions. */
    public SimulatedRows(Link link, InputLaw inputs, int dimension, long rows, long seed) {
        int fewest = Math.max(2, link.rank());
        if (dimension < fewest || dimension > MOST_COLUMNS) {
            throw new BadInputException(
                    "the dimension must be from " + fewest + " to " + MOST_COLUMNS + ", not " + dimension);
        }
        if (rows < 1) {
            throw new BadInputException("the number of samples must be at least 1, not " + rows);
        }
        this.link = link.inDimension(dimension);
        this.directions = drawDirections(this.link, dimension, Seeds.generator(seed, "directions"));
        this.inputs = inputs.around(directions, Seeds.generator(seed, "inputs"));
        this.axes = uncorrelated(directions, this.inputs);
        this.rows = rows;
        this.seed = Seeds.derive(seed, "rows");
    }

    private SimulatedRows(SimulatedRows whole, long rows) {
        this.link = whole.link;
        this.inputs = whole.inputs;
        this.directions = whole.directions;
        this.axes = whole.axes;
        this.rows = rows;
        this.seed = whole.seed;
    }

    private static Matrix drawDirections(Link link, int dimension, RandomGenerator random) {
        Matrix dense = link.isAlongCoordinates()
                ? Matrix.identity(link.rank())
                : Subspace.random(link.rank(), Math.min(dimension, link.support()), random)
                        .basis();
        if (dense.columns() == dimension) {
            return dense;
        }
        List<Integer> support = random.ints(0, dimension)
                .distinct()
                .limit(dense.columns())
                .boxed()
                .toList();
        return dense.times(Matrix.of(support.size(), dimension, (k, j) -> support.get(k) == j ? 1 : 0));
    }

    /** Makes the indices uncorrelated, with variance 1, by Gram and Schmidt's method under the covariance of the inputs. */
    private static Matrix uncorrelated(Matrix directions, InputLaw inputs) {
        double[][] axes = directions.toArray();
        if (Arrays.stream(axes).allMatch(axis -> Arrays.equals(axis, inputs.covarianceTimes(axis)))) {
            return directions;
        }
        for (int a = 0; a < axes.length; a++) {
            for (int b = 0; b < a; b++) {
                Vectors.addScaled(axes[a], -Vectors.dot(axes[a], inputs.covarianceTimes(axes[b])), axes[b]);
            }
            axes[a] = Vectors.scaled(1 / Math.sqrt(Vectors.dot(axes[a], inputs.covarianceTimes(axes[a]))), axes[a]);
        }
        return Matrix.ofRows(axes);
    }

    /** Returns the link as a function of the rows that are shown. Each call of this method starts its noise afresh. */
    public ToDoubleFunction<double[]> function() {
        RandomGenerator random = Seeds.generator(seed, "oracle");
        double unit = inputs.hidesRadius() ? Math.sqrt(directions.columns()) : 1;
        return x -> link.sample(Vectors.scaled(unit, axes.times(x)), unit * Vectors.norm(x), random);
    }

    /** Returns whether the law of the inputs is spherical. */
    public boolean isSpherical() {
        return !inputs.shells(directions.columns()).isEmpty();
    }

    /** Returns the first rows alone. */
    public SimulatedRows first(long count) {
        return new SimulatedRows(this, count);
    }

    /** Returns the true directions, as orthonormal rows. */
    public Matrix directions() {
        return directions;
    }

    /** Returns the number of rows. */
    public long rows() {
        return rows;
    }

    /** Returns the blocks in order. */
    public Iterator<RawBlock> blocksInOrder() {
        return LongStream.range(0, blockCount()).mapToObj(this::block).iterator();
    }

    private long blockCount() {
        return (rows - 1) / RawBlock.MAX_ROWS + 1;
    }

    /** Draws the block at a position, counted from 0. */
    public RawBlock block(long position) {
        RandomGenerator random = new SplittableRandom(Seeds.derive(seed, position));
        int count = (int) Math.min(RawBlock.MAX_ROWS, rows - position * RawBlock.MAX_ROWS);
        double[] x = new double[directions.columns()];
        double[][] columns = new double[x.length][count];
        double[] labels = new double[count];
        double[][] weights = axes.toArray();
        double[] indices = new double[weights.length];
        for (int r = 0; r < count; r++) {
            inputs.sample(x, random);
            double radius = Vectors.norm(x);
            for (int a = 0; a < weights.length; a++) {
                indices[a] = Vectors.dot(weights[a], x);
            }
            labels[r] = link.sample(indices, radius, random);
            if (!(Math.abs(labels[r]) <= TableBuilder.MAX_MAGNITUDE)) {
                throw new BadInputException(
                        "the link gave the label " + labels[r] + " at the indices " + Arrays.toString(indices));
            }
            double factor = inputs.hidesRadius() ? inputs.standInRadius(x.length, random) / radius : 1;
            for (int j = 0; j < x.length; j++) {
                columns[j][r] = factor * x[j];
            }
        }
        return new RawBlock(columns, labels);
    }
}
