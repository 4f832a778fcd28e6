package io.zonal.testkit;

import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.AffineMap;
import io.zonal.api.core.Core;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.RowTags;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.InputLaw;
import io.zonal.api.spi.Link;
import io.zonal.api.spi.Oracle;
import io.zonal.api.spi.Problem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Rows with spherical inputs whose labels depend on known directions. */
public final class Planted {
    private static final double DECOY_WEIGHT = 1e-4;

    private final Link link;
    private final Subspace truth;
    private final Subspace rough;
    private final Matrix x;
    private final double[] y;

    private Planted(Link link, Subspace truth, Subspace rough, Matrix x, double[] y) {
        this.link = link;
        this.truth = truth;
        this.rough = rough;
        this.x = x;
        this.y = y;
    }

    /** Draws directions, and Gaussian rows. */
    public static Planted draw(Link link, int dimension, int rows, long seed) {
        return draw(link, (x, random) -> Arrays.setAll(x, j -> random.nextGaussian()), dimension, rows, seed);
    }

    /** Draws directions, and rows of a spherical law that shows its radius, such as one of {@link Generators#sphericalLaws}. */
    public static Planted draw(Link link, InputLaw inputs, int dimension, int rows, long seed) {
        RandomGenerator random = Seeds.generator(seed, "planted");
        Subspace truth = Subspace.random(link.rank(), dimension, random);
        double[][] drawn = new double[rows][dimension];
        Arrays.stream(drawn).forEachOrdered(row -> inputs.sample(row, random));
        Matrix x = Matrix.ofRows(drawn);
        double[] y = new double[rows];
        Arrays.setAll(y, i -> link.sample(truth.basis().times(x.row(i)), Vectors.norm(x.row(i)), random));
        Matrix errors = Subspace.random(link.rank(), dimension, random).basis();
        return new Planted(link, truth, Subspace.spanning(truth.basis().plus(errors.times(0.6))), x, y);
    }

    /** Returns a link of the given rank without noise. The function must be serializable to run on a cluster. */
    public static Link link(int rank, ToDoubleFunction<double[]> ofIndices) {
        return new Link() {
            @Override
            public double sample(double[] indices, double radius, RandomGenerator random) {
                return ofIndices.applyAsDouble(indices);
            }

            @Override
            public int rank() {
                return rank;
            }
        };
    }

    /** Returns the directions that the labels depend on. */
    public Subspace truth() {
        return truth;
    }

    /** Returns directions with an overlap of about 0.85, as an earlier estimator might find them. */
    public Subspace roughly() {
        return rough;
    }

    /** Returns the link as a function of {@code x}, with one query for each row. */
    public Oracle oracle() {
        RandomGenerator random = Seeds.generator(0, "oracle");
        return new Oracle() {
            @Override
            public double query(double[] point) {
                return link.sample(truth.basis().times(point), Vectors.norm(point), random);
            }

            @Override
            public long budget() {
                return y.length;
            }
        };
    }

    /** Returns a copy of the inputs. */
    public double[][] x() {
        return x.toArray();
    }

    /** Returns a copy of the labels. */
    public double[] y() {
        return y.clone();
    }

    /** Returns the same rows with {@code x} replaced by {@code rotation x}. */
    public Planted rotated(Matrix rotation) {
        Matrix transpose = rotation.transpose();
        return new Planted(
                link,
                Subspace.spanning(truth.basis().times(transpose)),
                Subspace.spanning(rough.basis().times(transpose)),
                x.times(transpose),
                y);
    }

    /** Returns the same rows, sorted by label, as files often are. */
    public Planted sortedByLabel() {
        List<Integer> order = IntStream.range(0, y.length)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> y[i]))
                .toList();
        return new Planted(
                link,
                truth,
                rough,
                Matrix.of(x.rows(), x.columns(), (i, j) -> x.get(order.get(i), j)),
                order.stream().mapToDouble(i -> y[i]).toArray());
    }

    /** Poses the search for the true directions, on {@link TestCore#samples}. */
    public Problem problem(Core core) {
        return Problem.of(TestCore.samples(core, x(), y)).withRank(truth.rank());
    }

    /** Returns its rows among twice as many that follow other directions, and weigh next to nothing. */
    Samples amongDecoys(Core core) {
        int d = x.columns();
        RandomGenerator random = Seeds.generator(0, "decoys");
        Matrix turned = Subspace.random(d, d, random).basis();
        Matrix all = x.above(x.times(turned)).above(x.times(turned).times(turned));
        List<RawBlock> blocks = new ArrayList<>();
        for (int from = 0; from < all.rows(); from += RawBlock.MAX_ROWS) {
            int[] rows = IntStream.range(from, Math.min(all.rows(), from + RawBlock.MAX_ROWS))
                    .toArray();
            blocks.add(new RawBlock(
                            all.block(from, rows.length, 0, d).transpose().toArray(),
                            Arrays.stream(rows)
                                    .mapToDouble(i -> y[i % y.length])
                                    .toArray())
                    .withTags(RowTags.none()
                            .with(
                                    RowTags.Kind.WEIGHT,
                                    Arrays.stream(rows)
                                            .mapToDouble(i -> i < y.length ? 3 - 2 * DECOY_WEIGHT : DECOY_WEIGHT)
                                            .toArray())));
        }
        return core.samples(
                core.storage().stream(all.rows(), position -> blocks.get((int) position)), AffineMap.identity(d));
    }

    /** Returns the smallest principal cosine between an estimate and the truth. */
    public double overlap(Estimate estimate) {
        return TestCore.get().algebra().overlap(truth, estimate.subspace());
    }
}
