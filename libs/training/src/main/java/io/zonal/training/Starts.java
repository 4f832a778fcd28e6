package io.zonal.training;

import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.core.Activation;
import io.zonal.api.core.Ensemble;
import io.zonal.api.core.LinkNetwork;
import io.zonal.api.core.Network;
import java.util.random.RandomGenerator;

/** Where the members of an ensemble begin. */
final class Starts {
    /** The units in each of a link's two layers. */
    static final int UNITS = 24;

    /** The standard deviation of a random index, of a unit's input, and of the outputs. */
    private static final double INDEX_SIZE = 0.5;

    private static final double UNIT_SIZE = 1.5;
    private static final double OUTPUT_SIZE = 0.1;

    private static final int FEW_UNITS = 4;

    private Starts() {}

    /** Returns the model without a predictor, with so many indices that go straight to the outputs. */
    static Ensemble.Start flat(Task task, int indices, long seed) {
        LinkNetwork link = LinkNetwork.affine(
                skip(task, indices, indices, Seeds.generator(seed, "skip")), task.responses.constant());
        return of(task, new Network(Matrix.zeros(task.grid.slots(), indices), link));
    }

    /** Returns a network as it is. */
    static Ensemble.Start of(Task task, Network network) {
        return new Ensemble.Start(
                network, Matrix.zeros(task.grid.columns.size(), network.link().indices()));
    }

    /** Returns a random link of some random indices. Before those stand some that begin at 0, and go straight to the outputs. */
    static Ensemble.Start random(Task task, int direct, int linked, RandomGenerator random) {
        int indices = direct + linked;
        int columns = task.grid.columns.size();
        return new Ensemble.Start(
                new Network(Matrix.zeros(task.grid.slots(), indices), link(task, direct, linked, UNIT_SIZE, random)),
                Matrix.of(
                        columns,
                        indices,
                        (j, a) -> a < direct ? 0 : INDEX_SIZE / Math.sqrt(columns) * random.nextGaussian()));
    }

    /** Returns a random link of indices that have variance 1. */
    static LinkNetwork linkOfGiven(Task task, int indices, RandomGenerator random) {
        return link(task, 0, indices, 2 * UNIT_SIZE, random);
    }

    /** Returns the same, which rises in the first so many. Its units all go one way, so a later one takes only a few of them. */
    static LinkNetwork risingLink(Task task, int indices, int rising, RandomGenerator random) {
        LinkNetwork free = link(task, 0, indices, UNIT_SIZE, random);
        return new LinkNetwork(
                Matrix.of(
                        UNITS,
                        indices + 1,
                        (h, a) -> a < rising
                                ? Math.abs(free.first().get(h, a)) / 2
                                : free.first().get(h, a)),
                Matrix.of(
                        UNITS,
                        UNITS + 1,
                        (h, k) -> k == UNITS
                                ? random.nextGaussian()
                                : random.nextInt(UNITS) < FEW_UNITS
                                        ? 2 * Math.abs(free.second().get(h, k))
                                        : 0),
                Matrix.of(
                        free.outputs(),
                        UNITS + 1,
                        (c, h) -> h < UNITS
                                ? Math.abs(free.last().get(c, h))
                                : free.last().get(c, h)),
                free.skip(),
                Activation.SIGMOID);
    }

    private static LinkNetwork link(Task task, int direct, int linked, double size, RandomGenerator random) {
        double[] constant = task.responses.constant();
        return new LinkNetwork(
                Matrix.of(
                        UNITS,
                        direct + linked + 1,
                        (h, a) -> a < direct ? 0 : size / Math.sqrt(linked) * random.nextGaussian()),
                Matrix.of(UNITS, UNITS + 1, (h, k) -> UNIT_SIZE / Math.sqrt(UNITS) * random.nextGaussian()),
                Matrix.of(
                        constant.length,
                        UNITS + 1,
                        (c, h) -> h < UNITS ? OUTPUT_SIZE / Math.sqrt(UNITS) * random.nextGaussian() : constant[c]),
                skip(task, direct, direct + linked, random));
    }

    /** Each output has a direct index of its own, or if those are too few, a random mixture of them. */
    private static Matrix skip(Task task, int direct, int indices, RandomGenerator random) {
        int outputs = task.responses.outputs();
        return Matrix.of(outputs, indices, (c, a) -> {
            if (a >= direct) {
                return 0;
            }
            return direct >= outputs ? (a == c ? 1 : 0) : random.nextGaussian() / Math.sqrt(direct);
        });
    }
}
