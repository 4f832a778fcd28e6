package io.zonal.training;

import io.zonal.api.Seeds;
import io.zonal.api.core.Ensemble;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** The steps of one training: minibatches from shuffled passes over the rows, at a rate that warms up, and in the end falls to 0. */
final class Schedule {
    /** The shares of the steps in which the rate rises, and falls. */
    private static final double RISING = 0.1;

    private static final double FALLING = 0.4;

    /** The running average of the weights remembers about one over this many steps. */
    private static final double AVERAGING = 0.02;

    /** So many steps of the least batch are always taken. More rows get more, as their root. */
    private static final double FEWEST_STEPS = 2200;

    private static final double STEPS_PER_ROOT = 60;

    /** With less of the loss left than this, a fit must converge further, and gets up to so many times the fewest steps. */
    private static final double USUAL_LOSS = 0.25;

    private static final double MOST_PRECISION = 3;

    /** A step costs in proportion to the columns, so that factor times their number is at most this. */
    private static final double PRECISE_COLUMNS = 300;

    private static final double RATE = 0.03;

    /** Beyond so many steps, batches grow instead, as a step also costs the same for any batch. */
    private static final double MOST_STEPS = 20_000;

    private final int steps;
    private final int batch;
    private final double rate;
    private final int[] order;
    private final RandomGenerator random;
    private int taken;
    private int next;

    /** Takes the number of examples, and the rate at its peak. */
    Schedule(int examples, int steps, int batch, double rate, long seed) {
        this.steps = steps;
        this.batch = batch;
        this.rate = rate;
        this.order = IntStream.range(0, examples).toArray();
        this.random = Seeds.generator(seed, "minibatches");
        this.next = examples;
    }

    /** Returns a share of the usual work for a table, of whose loss some share is left. */
    static Schedule of(int examples, TrainingRows table, double loss, double share, long seed) {
        int rows = table.count();
        double affordable = Math.min(MOST_PRECISION, PRECISE_COLUMNS / table.grid.columns.size());
        double precision = Math.max(1, Math.min(affordable, Math.sqrt(USUAL_LOSS / Math.max(Double.MIN_NORMAL, loss))));
        double batches = share * Math.max(precision * FEWEST_STEPS, STEPS_PER_ROOT * Math.sqrt(rows));
        int perStep = (int) Math.ceil(batches / MOST_STEPS);
        return new Schedule(examples, (int) (batches / perStep), perStep * Ensemble.BATCH, RATE, seed);
    }

    int steps() {
        return steps;
    }

    int taken() {
        return taken;
    }

    boolean isDone() {
        return taken == steps;
    }

    /** Returns the next so many steps, at most. */
    List<Ensemble.Step> next(int count) {
        List<Ensemble.Step> some = new ArrayList<>();
        for (; some.size() < count && taken < steps; taken++) {
            double done = (taken + 0.5) / steps;
            some.add(new Ensemble.Step(
                    minibatch(),
                    rate * Math.min(1, Math.min(done / RISING, (1 - done) / FALLING)),
                    Math.max(AVERAGING, Math.min(1, 8.0 / (taken + 1)))));
        }
        return some;
    }

    /** Each pass shuffles the rows as it goes, by the method of Fisher and Yates. */
    private int[] minibatch() {
        int[] rows = new int[batch];
        for (int i = 0; i < batch; i++, next++) {
            next %= order.length;
            int other = random.nextInt(next, order.length);
            rows[i] = order[other];
            order[other] = order[next];
            order[next] = rows[i];
        }
        return rows;
    }
}
