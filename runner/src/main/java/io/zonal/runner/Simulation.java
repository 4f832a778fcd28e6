package io.zonal.runner;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Storage;
import io.zonal.api.data.Table;
import io.zonal.api.data.TableBuilder;
import io.zonal.api.spi.InputLaw;
import io.zonal.api.spi.Link;
import io.zonal.api.spi.Oracle;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;

/** A table whose rows are drawn from a seed whenever they are read, so it takes no memory. */
public final class Simulation implements Table {
    private static final int MOST_COLUMNS = 100_000;

    private final Link link;
    private final InputLaw inputs;
    private final Matrix directions;
    private final long rows;
    private final long seed;

    Simulation(Link link, InputLaw inputs, int dimension, long rows, long seed) {
        int fewest = Math.max(2, link.rank());
        if (dimension < fewest || dimension > MOST_COLUMNS) {
            throw new BadInputException(
                    "the dimension must be from " + fewest + " to " + MOST_COLUMNS + ", not " + dimension);
        }
        if (rows < 1) {
            throw new BadInputException("the number of samples must be at least 1, not " + rows);
        }
        this.link = link.inDimension(dimension);
        this.inputs = inputs;
        this.directions = draw(this.link, dimension, Seeds.generator(seed, "directions"));
        this.rows = rows;
        this.seed = Seeds.derive(seed, "rows");
    }

    private Simulation(Simulation whole, long rows) {
        this.link = whole.link;
        this.inputs = whole.inputs;
        this.directions = whole.directions;
        this.rows = rows;
        this.seed = whole.seed;
    }

    private static Matrix draw(Link link, int dimension, RandomGenerator random) {
        Matrix dense = Subspace.random(link.rank(), Math.min(dimension, link.support()), random)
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

    /** Returns the link as a function of the rows that are shown, with one query for each row. */
    Oracle oracle() {
        RandomGenerator random = Seeds.generator(seed, "oracle");
        double unit = inputs.hidesRadius() ? Math.sqrt(directions.columns()) : 1;
        return new FunctionOracle(
                x -> link.sample(Vectors.scaled(unit, directions.times(x)), unit * Vectors.norm(x), random), rows);
    }

    boolean isSpherical() {
        return !inputs.shells(directions.columns()).isEmpty();
    }

    Simulation first(long count) {
        return new Simulation(this, count);
    }

    /** Returns the true directions, as orthonormal rows. */
    public Matrix directions() {
        return directions;
    }

    /** Returns the number of rows. */
    public long rows() {
        return rows;
    }

    @Override
    public List<String> features() {
        return Table.numberedFeatures(directions.columns());
    }

    @Override
    public String target() {
        return "y";
    }

    @Override
    public Blocks<RawBlock> blocks(Storage storage) {
        return storage.stream(rows, this::draw);
    }

    /** Returns the same blocks, in order, for the calling thread. */
    public Iterator<RawBlock> blocksInOrder() {
        return LongStream.range(0, blockCount()).mapToObj(this::draw).iterator();
    }

    private long blockCount() {
        return (rows - 1) / RawBlock.MAX_ROWS + 1;
    }

    private RawBlock draw(long position) {
        RandomGenerator random = new SplittableRandom(Seeds.derive(seed, position));
        int count = (int) Math.min(RawBlock.MAX_ROWS, rows - position * RawBlock.MAX_ROWS);
        double[] x = new double[directions.columns()];
        double[][] columns = new double[x.length][count];
        double[] labels = new double[count];
        double[][] axes = directions.toArray();
        double[] indices = new double[axes.length];
        for (int r = 0; r < count; r++) {
            inputs.sample(x, random);
            double radius = Vectors.norm(x);
            for (int a = 0; a < axes.length; a++) {
                indices[a] = Vectors.dot(axes[a], x);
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
