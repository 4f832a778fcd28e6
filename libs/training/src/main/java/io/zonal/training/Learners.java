package io.zonal.training;

import static java.util.Objects.requireNonNull;

import io.zonal.api.Seeds;
import io.zonal.api.core.Architecture;
import io.zonal.api.core.Ensemble;
import io.zonal.toolkit.plugin.Parallel;
import io.zonal.validation.Folds;
import java.util.Collections;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Fits the four kinds of model to the labels: with straight or curved scorecards, and with or without a link. */
final class Learners {
    /** A model that does not depend on a random start needs one member for each split. */
    static final List<Integer> EACH_SPLIT =
            IntStream.rangeClosed(0, Folds.ALL).boxed().toList();

    /** An ensemble has two for each fold, and the rest are fitted to all rows. */
    private static final List<Integer> BAGGED = IntStream.range(0, Ensemble.MEMBERS)
            .mapToObj(member -> member < 2 * Folds.COUNT ? member % Folds.COUNT : Folds.ALL)
            .toList();

    /** The indices that feed the link; and the most that go straight to the outputs, beside those and in an additive model. */
    private static final int LINKED = 8;

    private static final int MOST_DIRECT = 4;
    private static final int MOST_ADDITIVE = 12;

    /** The ridge's penalty moves by this factor at a time. */
    private static final double PENALTY_STEP = 4;

    /** Towards 0 the loss can stand still between two groups of components, and then fall again. */
    private static final Walk WEAKER = new Walk(1 / PENALTY_STEP, 2, 0.001);

    private static final Walk STRONGER = new Walk(PENALTY_STEP, 1, 0);
    private static final double LARGEST_PENALTY = 16;
    private static final double LEAST_PENALTY = 1e-10;
    private static final int RIDGE_STEPS = 300;
    private static final double RIDGE_RATE = 0.15;

    /** The slopes of a model with a link are whitened at least down to components of this variance. */
    private static final double LARGEST_RIDGE = 0.02;

    /** A ridge's batch grows as the root of the rows, from so many on. */
    private static final double RIDGE_ROWS = 576;

    /** The share of an ensemble's steps that the additive model takes. */
    private static final double ADDITIVE_WORK = 0.5;

    private Learners() {}

    /** It multiplies the penalty by a factor, until so many in a row gain no more than some share of the loss. */
    private record Walk(double factor, int patience, double leastGain) {}

    /** A ridge regression, and its penalty. */
    record Ridge(CandidateModel candidate, double penalty) {
        /** Components that the penalty outweighs are of no use, and are not magnified. */
        Architecture.Preconditioner whitening(Task task) {
            PrincipalComponents components = task.rows.components();
            return components.whitening(Math.max(components.weakestSupported(), Math.min(LARGEST_RIDGE, penalty)));
        }
    }

    /** Starts at the penalty that would suit a signal as large as the noise, and searches both ways from there. */
    static Ridge linear(Task task) {
        double first = Math.min(LARGEST_PENALTY, task.grid.columns.size() / (double) task.rows.count());
        List<Ridge> both = Parallel.map(
                task.core, 2, k -> bestFrom(k == 0 ? first : first / PENALTY_STEP, k == 0 ? STRONGER : WEAKER, task));
        return both.get(task.rule.best(
                both.stream().map(ridge -> ridge.candidate().losses()).toList()));
    }

    private static Ridge bestFrom(double first, Walk walk, Task task) {
        Ridge best = null;
        double least = Double.POSITIVE_INFINITY;
        int idle = 0;
        for (double penalty = first;
                penalty >= LEAST_PENALTY && penalty <= LARGEST_PENALTY && idle < walk.patience();
                penalty *= walk.factor()) {
            Ensemble ensemble = ridge(task, Architectures.linear(task, penalty), EACH_SPLIT);
            double[][] means = task.heldOutMeans(ensemble, EACH_SPLIT);
            double[] losses = task.losses(means);
            double loss = task.loss(losses);
            idle = loss < (1 - walk.leastGain()) * least ? 0 : idle + 1;
            if (best == null || loss < least) {
                best = new Ridge(
                        new CandidateModel("linear", Trainer.members(ensemble, EACH_SPLIT), means, losses), penalty);
                least = loss;
            }
        }
        return requireNonNull(best);
    }

    static Ensemble ridge(Task task, Architecture architecture, List<Integer> splits) {
        int rows = task.rows.count();
        int batch = Ensemble.BATCH * (int) Math.ceil(Math.sqrt(rows / RIDGE_ROWS));
        return Trainer.toTheEnd(
                task,
                architecture,
                Collections.nCopies(splits.size(), Starts.flat(task, task.responses.outputs(), task.rows.seed)),
                task.examples(splits),
                new Schedule(rows, RIDGE_STEPS, batch, RIDGE_RATE, task.rows.seed));
    }

    /** Returns a ridge regression whose slopes have the signs of some constraints. */
    static CandidateModel linear(Task task, double penalty, Constraints constraints) {
        Architecture architecture = constraints.applyTo(Architectures.linear(task, penalty), task.responses.outputs());
        return task.judge("monotone linear", Trainer.members(ridge(task, architecture, EACH_SPLIT), EACH_SPLIT));
    }

    static CandidateModel additive(Task task) {
        return additive("additive", task, Architectures.additive(task, additiveIndices(task)));
    }

    static CandidateModel additive(Task task, Constraints constraints) {
        int indices = additiveIndices(task);
        return additive("monotone additive", task, constraints.applyTo(Architectures.additive(task, indices), indices));
    }

    private static int additiveIndices(Task task) {
        return Math.min(MOST_ADDITIVE, task.responses.outputs());
    }

    private static CandidateModel additive(String name, Task task, Architecture architecture) {
        return Trainer.stoppingEarly(
                name,
                task,
                architecture,
                Collections.nCopies(EACH_SPLIT.size(), Starts.flat(task, additiveIndices(task), task.rows.seed)),
                EACH_SPLIT,
                schedule(task, 1, ADDITIVE_WORK));
    }

    static CandidateModel straight(Task task, Architecture.Preconditioner whitening, int leastIndices, double loss) {
        return bagged("straight ensemble", task, Architectures.straight(task, whitening), leastIndices, loss);
    }

    static CandidateModel curved(Task task, Architecture.Preconditioner whitening, int leastIndices, double loss) {
        return bagged("curved ensemble", task, Architectures.curved(task, whitening), leastIndices, loss);
    }

    private static int direct(Task task) {
        return Math.min(MOST_DIRECT, task.responses.outputs());
    }

    private static CandidateModel bagged(
            String name, Task task, Architecture architecture, int leastIndices, double loss) {
        RandomGenerator random = Seeds.generator(task.rows.seed, name);
        List<Ensemble.Start> starts = BAGGED.stream()
                .map(split -> Starts.random(task, direct(task), Math.max(LINKED, leastIndices), random))
                .toList();
        return Trainer.stoppingEarly(name, task, architecture, starts, BAGGED, schedule(task, loss, 1));
    }

    static Schedule schedule(Task task, double loss, double share) {
        return Schedule.of(task.rows.count(), task.rows, loss, share, task.rows.seed);
    }
}
