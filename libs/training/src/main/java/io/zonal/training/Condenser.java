package io.zonal.training;

import io.zonal.api.Seeds;
import io.zonal.api.core.Architecture;
import io.zonal.api.core.Ensemble;
import io.zonal.api.core.Network;
import io.zonal.toolkit.order.Ranks;
import io.zonal.toolkit.plugin.Parallel;
import io.zonal.validation.Folds;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Fits single models of a few indices to what a blend predicts. Each starts as a member of an ensemble, cut to its leading indices. */
final class Condenser {
    /** One member for each fold, and the best of a few for all rows. */
    private static final List<Integer> SPLITS = Stream.concat(
                    Learners.EACH_SPLIT.stream(), Stream.of(Folds.ALL, Folds.ALL))
            .toList();

    private static final int COMPARED_ROWS = 2000;

    /** The share of an ensemble's steps that it takes. */
    private static final double WORK = 0.5;

    /** The same under constraints, where the ensemble's link is of no use as a start. */
    private static final double NEW_LINK_WORK = 1.5;

    private final Task task;
    private final Lessons lessons;
    private final List<PrincipalIndices> starts;
    private final double loss;
    private final boolean isCurved;
    private final Architecture.Preconditioner whitening;
    private final Constraints constraints;

    Condenser(
            Task task,
            Blend teacher,
            CandidateModel ensemble,
            boolean isCurved,
            Architecture.Preconditioner whitening,
            Constraints constraints) {
        List<Network> ofAllRows = ensemble.members().stream()
                .filter(member -> member.split() == Folds.ALL)
                .map(CandidateModel.Member::network)
                .toList();
        this.task = task;
        this.lessons = new Lessons(task, teacher);
        this.starts = Parallel.map(
                task.core,
                SPLITS.size(),
                k -> PrincipalIndices.of(
                        k < Folds.COUNT
                                ? ensemble.of(k).orElseThrow()
                                : ofAllRows.get((k - Folds.COUNT) % ofAllRows.size()),
                        task));
        this.loss = task.loss(teacher.losses());
        this.isCurved = isCurved;
        this.whitening = whitening;
        this.constraints = constraints;
    }

    /**
     * Returns a model of each of one or two ascending ranks. They share an ensemble: an index whose points and weights are all 0 gets
     * no gradient, so the lower rank is padded with such.
     */
    List<CandidateModel> atRanks(List<Integer> ranks) {
        int highest = ranks.get(ranks.size() - 1);
        List<Integer> splits = ranks.stream().flatMap(rank -> SPLITS.stream()).toList();
        Architecture architecture = architecture(highest);
        RandomGenerator random = Seeds.generator(task.rows.seed, "rising link");
        Ensemble ensemble = Trainer.toTheEnd(
                task,
                architecture,
                ranks.stream()
                        .flatMap(rank -> starts.stream().map(start -> start.first(rank)))
                        .map(start -> isHeld() ? constraints.rearranged(start, random) : start.network())
                        .map(start -> start(PrincipalIndices.resized(start, highest), architecture))
                        .toList(),
                lessons.examples(splits),
                Schedule.of(lessons.count(), task.rows, loss, isHeld() ? NEW_LINK_WORK : WORK, task.rows.seed));
        double[] distances = lessons.distances(ensemble, splits.size(), COMPARED_ROWS);
        List<Network> trained = ensemble.members();
        return Parallel.map(task.core, ranks.size(), k -> {
            int first = k * SPLITS.size();
            int nearest = Ranks.order(Arrays.copyOfRange(distances, first + Folds.ALL, first + SPLITS.size()))[0];
            return task.judge(
                    "condensed",
                    Learners.EACH_SPLIT.stream()
                            .map(split -> new CandidateModel.Member(
                                    split,
                                    PrincipalIndices.resized(
                                            trained.get(first + split + (split == Folds.ALL ? nearest : 0)),
                                            ranks.get(k))))
                            .toList());
        });
    }

    /** Trains a condensed model further, on the labels. With its few weights it can beat its teacher where there is little noise. */
    CandidateModel fineTuned(CandidateModel model) {
        Architecture architecture = architecture(model.rank());
        return Trainer.stoppingEarly(
                model.name(),
                task,
                architecture,
                model.members().stream()
                        .map(member -> start(member.network(), architecture))
                        .toList(),
                Learners.EACH_SPLIT,
                Learners.schedule(task, loss, WORK));
    }

    private boolean isHeld() {
        return constraints.count() > 0;
    }

    private Architecture architecture(int rank) {
        Architecture free = Architectures.condensed(task, isCurved, whitening);
        return isHeld() ? constraints.applyTo(free, constraints.rising(rank)) : free;
    }

    private Ensemble.Start start(Network network, Architecture architecture) {
        return isHeld() ? constraints.start(network, architecture) : Starts.of(task, network);
    }
}
